"""Every screen, at every size and in both languages."""

import shutil

import pytest

from companion.engine.events import Player
from companion.games import find_game
from companion.words import LANGUAGES

pytestmark = pytest.mark.parametrize("language", LANGUAGES)


def test_the_menus(family, language):
    we = family(language=language)
    we.check_look()
    for path in (
        ["settings"],
        ["back", "switch-off"],
        ["no", "new-police", "add", "add", "add", "add"],
        ["rules", "rule-short"],
        ["back", "box"],
        ["back", "how-to"],
        ["back", "back", "new-thieves", "seat-0"],
        ["help"],
        ["back", "name"],
    ):
        we.tap(*path)
        we.check_look()


def test_names_show_as_typed_or_shortened(family, language):
    from tests.ui.driver import Text

    we = family(language=language)
    we.tap(
        "new-thieves", "seat-0", "name", "key-Z", "key-o", "page-éçà", "key-é", "page-12⭐", "key-🦄", "key-["
    )
    we.tap("page-abc", "key-b", "page-12⭐", "key-]", "done", "done", "play")
    assert we.referee.setup.players[0].name == "Zoé🦄[b]"
    we.start("thieves", [Player("red", "W" * 40), Player("blue", "Zoé🦄[b]{card}")])
    we.tap("first-1")
    assert "Zoé🦄[b]{card}, " in we.words()
    assert [text.text for text in we.widgets(Text) if text.shortened] == ["W" * 40]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game_id", "players", "seed", "settings"),
    [("thieves", 4, 2, {}), ("police", 6, 2, {}), ("police", 2, 3, {"real_die": True, "real_deck": True})],
)
def test_every_question_of_a_game(family, language, game_id, players, seed, settings):
    from tests.ui.playing import Toucher

    we = family(language=language, seed=seed, **settings)
    we.start(game_id, players, ["short"] * bool(settings))
    player, seen, suffix = Toucher(we), set(), "-real" * bool(settings)
    while we.referee.question:
        if we.screen.name not in seen:
            seen.add(we.screen.name)
            we.check_look(we.screen.name + suffix)
        player.step()
    we.wait(lambda: we.screen.name == "win")
    we.check_look()
    we.tap("story", "page-after")
    we.check_look(f"{game_id}-story")


@pytest.mark.slow
def test_the_pause_and_the_practice_table(family, language):
    we = family(language=language, camera="practice", setup="scanner")
    we.start("thieves", 3)
    we.tap("first-0", "roll")
    while we.referee.wants_cell:
        we.tap_cell(we.find("map").scene.marks[0].cell)
    we.tap("show-card")
    we.wait(lambda: we.find("correct"))
    we.check_look("scanner")
    for path in (["correct"], ["back", "pause"], ["leave"], ["back", "pause", "home"], ["saved-games"]):
        we.tap(*path)
        we.check_look()


@pytest.mark.slow
@pytest.mark.parametrize(("game_id", "kind"), [("thieves", "card"), ("police", "stop")])
def test_with_no_map_the_die_stays_in_sight(family, language, game_id, kind, tmp_path):
    from companion.art.icons import die_face
    from companion.ui.widgets.art import Art
    from tests.ui.playing import Toucher

    box = shutil.copytree(
        find_game(game_id).bundled, tmp_path / "box", ignore=shutil.ignore_patterns("board.toml")
    )
    we = family(language=language)
    we.start(game_id, 3, edition=box)
    player = Toucher(we)
    player.play_until(lambda: we.referee.question.kind == kind and we.referee.view.die > 1)
    if game_id == "thieves":
        player.step()
    assert die_face(we.referee.view.die) in {art.picture for art in we.widgets(Art)}
    we.check_look(f"{game_id}-no-map")
