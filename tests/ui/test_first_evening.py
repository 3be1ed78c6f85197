"""From a new box to the first roll."""

import pypdfium2
import pytest

from companion.games import GAME_IDS, find_game
from companion.games.editions import open_edition
from companion.games.thieves.rules.contents import corners
from companion.practice.overhead import OverheadRig, Piece
from companion.storage import drives
from companion.words import LANGUAGES
from tests.ui.parts import Rig, board_picture


class Counter:
    """Counts touches, and checks that the voice has spoken since the last one."""

    def __init__(self, we):
        self.we, self.touches = we, 0

    def tap(self, *names):
        for name in names:
            self.we.wait(lambda: self.we.spoken)
            self.we.spoken.clear()
            self.we.tap(name)
            self.touches += 1

    def introduce(self, *ages):
        """The touches on the page for a name are not counted."""
        self.tap("language-fr")
        for age in ages:
            self.tap(f"age-{age}")
            self.we.tap("key-Z", "done")
        self.tap("everyone")


@pytest.mark.parametrize("game_id", GAME_IDS)
def test_a_new_box_reaches_the_first_roll_in_15_spoken_touches_even_with_no_step_ticked_off(
    family, monkeypatch, game_id
):
    Rig(monkeypatch, board_picture(game_id))
    we = family(welcome=True, camera="usb:0")
    finger = Counter(we)
    finger.introduce(4, 8)
    finger.tap(f"new-{game_id}", "box-full")
    we.wait(lambda: we.screen.state == "saved")
    finger.tap("done", "play")
    while we.screen.name == "set-table":
        finger.tap("done")
    if we.find("first-0"):
        finger.tap("first-0")
    finger.tap("roll")
    assert ("roll", "button") in we.referee.kinds()
    assert finger.touches <= 15
    assert [player.help == "none" for player in we.referee.setup.players] == [False, True]
    assert (we.devices.settings.language, we.devices.household.is_new) == ("fr", False)


@pytest.mark.parametrize("box", ["first", None])
def test_the_camera_ticks_off_the_board_the_cards_and_each_pawn_as_they_come(family, monkeypatch, box):
    game = find_game("thieves")
    edition = open_edition(game, box and game.first)
    art = game.art(edition, "en")
    table, cards = OverheadRig(edition.board, art, seed=2), dict.fromkeys(art.cells, "down")
    rig = Rig(monkeypatch, table.frame({}, {}))
    we = family(camera="usb:0")
    we.tap("new-thieves", "box", f"box-{int(bool(box))}", "play")
    we.wait(lambda: we.screen.step == 1, 30)
    rig.picture = table.frame(cards, {})
    for step, (token, corner) in enumerate(zip(("red", "blue"), corners(edition), strict=False), 2):
        we.wait(lambda: we.screen.step == step, 30)  # noqa: B023
        place = edition.board.cells[corner]
        table.pieces[corner, token] = Piece(1, art.pieces[f"pawn-{token}"].picture, place.x, place.y, 0)
        rig.picture = table.film()
    we.wait(lambda: we.screen.name == "thieves-first", 30)


def test_the_camera_ticks_off_each_car_on_its_start(family):
    we = family(camera="practice")
    we.tap("new-police", "play")
    we.wait(lambda: we.screen.step == 3)
    assert "roadblocks" in we.words()


def test_the_camera_ticks_off_nothing_but_the_board_on_a_bare_one(family, monkeypatch):
    Rig(monkeypatch, board_picture("police"))
    we = family(camera="usb:0")
    we.tap("new-police", "play")
    we.wait(lambda: we.screen.step == 1)
    assert not any(step.is_done(we.referee.board) for step in we.screen.running.setup_steps()[1:])


@pytest.mark.parametrize("language", LANGUAGES)
def test_how_each_step_looks(family, language):
    we = family(welcome=True, language=language)
    for names in (
        [],
        [f"language-{language}"],
        ["age-4"],
        ["key-Z", "done", "age-more", "done"],
        ["everyone"],
        ["new-police"],
        ["kit"],
    ):
        we.tap(*names)
        we.check_look()
    we.tap("back", "box-first")
    we.check_look("players-timed")
    for game_id in GAME_IDS:
        we.navigator.home()
        we.pump()
        we.tap(f"new-{game_id}", "play")
        while we.screen.name == "set-table":
            we.check_look(f"set-{game_id}-{we.screen.step}")
            we.tap("done")


def test_the_kit_is_saved_with_no_terminal_and_never_over_a_file(family, monkeypatch, tmp_path):
    (folder := tmp_path / "desk").mkdir()
    (folder / "thieves-first-low-ink.pdf").write_text("ours")
    opened = []
    monkeypatch.setattr(drives, "places", lambda: [drives.Place(folder, False)])
    monkeypatch.setattr("hardware.display.has_desktop", lambda: True)
    monkeypatch.setattr("webbrowser.open", opened.append)
    we = family()
    we.tap("new-thieves", "box", "kit", "place-0")
    we.wait(lambda: we.screen.name == "message")
    [kit] = set(folder.iterdir()) - {folder / "thieves-first-low-ink.pdf"}
    assert (folder / "thieves-first-low-ink.pdf").read_text() == "ours"
    assert opened == [kit.as_uri()] and kit.name in we.words()
    with pypdfium2.PdfDocument(kit) as pages:
        assert sum(page.get_textpage().get_text_range().startswith("Board") for page in pages) == 2


def test_short_or_long_is_one_touch(family):
    we = family()
    we.tap("new-police", "short")
    assert "minutes" in we.words() and we.spoken[-1] == "A short game!"
    we.tap("play", "skip")
    assert we.referee.setup.options == {"short": True}


@pytest.mark.parametrize("game_id", GAME_IDS)
def test_a_new_box_reaches_the_kit_and_then_the_first_missions_roll_in_15_touches(
    family, monkeypatch, tmp_path, game_id
):
    monkeypatch.setattr(drives, "places", lambda: [drives.Place(tmp_path, False)])
    monkeypatch.setattr("hardware.display.has_desktop", lambda: False)
    we = family(welcome=True, alone=True)
    we.passes.clear()
    finger = Counter(we)
    finger.introduce(4, 8)
    finger.tap(f"new-{game_id}", "kit", "place-0", "ok", "play")
    while not we.find("roll"):
        finger.tap(next(name for name in ("done", "go", "first-0") if we.find(name)))
    finger.tap("roll")
    assert ("roll", "button") in we.referee.kinds() and list(tmp_path.glob(f"{game_id}-first*.pdf"))
    assert (we.referee.setup.mission, we.referee.setup.edition.folder.name) == (1, "first")
    assert finger.touches <= 15
    we = family()
    assert {we.app.context.seating(find_game(one)).lineup.edition for one in GAME_IDS} == {"first"}
