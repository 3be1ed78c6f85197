"""When the game's theme plays."""

from companion.storage import settings


def test_the_parent_turns_the_music_off_for_good_and_on_again(family):
    we = family(language="fr")
    we.tap("settings", "music-false")
    we.check_look("settings-sound")
    assert not settings.salvage()[0].music
    we.tap("music-true")
    assert settings.salvage() == (settings.Settings(language=settings.Settings().language), None)


def test_the_theme_plays_in_the_game_but_not_in_a_pause_a_doze_or_against_the_parents_wish(
    family, monkeypatch
):
    we = family(volume=50)
    voice, idle = we.devices.voice, we.app.context.idle
    monkeypatch.setattr(voice, "_start", lambda _worker, _job: None)  # nothing reaches a sound card
    assert voice.theme is None
    we.start("thieves")
    assert voice.theme == we.session.game.theme is not None
    idle.doze()
    assert voice.theme is None
    idle.stir()
    assert voice.theme
    we.tap("pause")
    assert voice.theme is None
    we.tap("settings", "music-false", "back", "resume")
    assert voice.theme is None
    we.devices.change(music=True)
    assert voice.theme
    we.tap("pause", "home")
    assert voice.theme is None
