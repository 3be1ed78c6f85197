"""What each control does, and what is left after an interruption."""

import errno
import os
from dataclasses import replace
from math import dist

import cv2
import pytest

from companion.games import find_game
from companion.games.wording import Teaching
from companion.health.remedies import explain
from companion.practice.practice_box_table import PracticeBoxTable
from companion.storage import drives, edition_store
from tests.ui.driver import robot
from tests.ui.workshop.parent import Parent


@pytest.fixture
def parent(family):
    parent = Parent(family(camera="practice"), "thieves")
    parent.tap("new-box")
    return parent


@pytest.fixture
def stick(tmp_path, monkeypatch):
    folder = tmp_path / "media" / "anna" / "CLÉ USB"
    folder.mkdir(parents=True)
    monkeypatch.setenv("HOME", str(tmp_path / "nowhere"))
    monkeypatch.setattr(drives, "MOUNT_FOLDERS", (tmp_path / "media",))
    monkeypatch.setattr(os.path, "ismount", lambda path: path == folder)
    return folder


def show(parent, *cards):
    for card in cards:
        parent.practice.show(card)
        parent.settle()


def confirm(parent):
    parent.we.long_press("yes")
    parent.settle()


def test_a_box_is_renamed_exported_removed_and_imported(parent, stick):
    we = parent.we
    parent.tap("cards", "one-by-one", "next-card", "back", "back")
    parent.tap("rename", "key-x", "done", "export", "place-0")
    assert "USB stick CLÉ USB" in we.words()
    parent.tap("ok", "remove", "yes")
    assert len(edition_store.own_editions()) == 1, "a short touch must not be enough"
    confirm(parent)
    assert (we.screen.name, edition_store.own_editions()) == ("own-editions", [])

    (stick / "a holiday.ZIP").write_bytes(b"no zip")
    parent.tap("import", "zip-0")
    assert "could not be imported" in we.words() and "a holiday.ZIP" in we.words()
    parent.tap("ok", "zip-1", "ok")
    assert [(edition.name, len(edition.cards)) for edition in edition_store.own_editions()] == [
        ("Our boxx", 1)
    ]
    assert "Not ready yet" in we.words()


def test_a_damaged_box_says_why_and_can_be_removed(parent):
    folder = parent.own.folder
    (folder / "edition.toml").write_text("format = [")
    parent.tap("back", "damaged-0")
    assert "edition.toml" in parent.we.words()
    confirm(parent)
    assert not folder.exists()


def test_a_known_card_can_be_a_copy_or_another_card(parent):
    parent.tap("cards", "one-by-one")
    show(parent, "pass", "pass")
    assert "Learnt!" in parent.we.words()
    show(parent, None, "pass")
    assert "I know this card already." in parent.we.words()
    parent.tap("copy", "choose-pass-")
    assert parent.own.edition.cards["card-01"][3:] == ("pass", "", 2)
    show(parent, None, "pass")
    parent.tap("insist")
    assert list(parent.own.edition.cards) == ["card-01", "card-02"]
    parent.tap("forget")
    assert list(parent.own.edition.cards) == ["card-01"]


def test_a_poor_picture_is_explained_and_roll_takes_a_card_that_lay_there_first(parent):
    parent.tap("cards")
    parent.practice.show = lambda _card: parent.practice.camera.point_at(lambda: frame, 4)
    frame = parent.practice.card_frame("fox")
    parent.tap("one-by-one")
    assert not parent.own.edition.cards and parent.we.lit == {"roll"}
    parent.we.press("roll")
    parent.settle()
    assert len(parent.own.edition.cards) == 1

    frame = cv2.convertScaleAbs(parent.practice.card_frame("owl"), alpha=0.2)
    show(parent, "owl")
    assert "Too dark" in parent.we.words()
    assert len(parent.own.edition.cards) == 1


def test_a_cards_name_is_picked_from_pictures_in_both_languages(parent):
    parent.tap("cards", "one-by-one", "next-card", "back", "card-01", "name")
    parent.we.check_look()
    parent.tap("name-key")
    card = parent.own.edition.cards["card-01"]
    assert (card.en, card.fr) == ("key", "clé")


def test_a_card_is_named_taught_again_and_removed(parent):
    parent.tap(
        "cards", "one-by-one", "next-card", "back", "card-01", "name", "type", "key-O", "done", "again"
    )
    show(parent, "owl")
    assert (parent.we.screen.name, parent.own.edition.cards["card-01"].en) == ("card", "O")
    assert parent.own.deck.read(parent.practice.card_frame("owl")).card == "card-01"
    parent.tap("remove")
    confirm(parent)
    assert (parent.we.screen.name, edition_store.own_editions()[0].cards) == ("deck", {})


def test_a_target_goes_to_the_object_that_the_parent_picks(parent):
    parent.tap("cards", "one-by-one", "next-card", "next-card", "back", "pairs")
    show(parent, "target-rocket")
    parent.tap("other", "card-02")
    assert parent.own.deck.read(parent.practice.card_frame("target-rocket")).card == "card-02"


def test_crossed_corners_are_refused(parent):
    parent.tap("board", "take")
    corners = parent.we.screen.view.corners
    first, third = corners[0], corners[2]
    inside = (third[0] - 200, third[1] - 200)
    parent.drag(first, inside)
    parent.tap("done")
    assert "make no board" in parent.we.words()
    parent.drag(inside, first)
    parent.tap("done")
    assert parent.we.screen.name == "measure"


def test_the_tracing_tools_and_a_restart(parent, family):
    parent.photograph_board()
    tracing, view = parent.we.screen.tracing, parent.we.screen.view
    a, b, c, far = map(parent.place, ("1-0", "2-0", "3-0", "1-4"))
    for point in (a, b, c, far):
        parent.tap_at(point)
    parent.settle()
    assert "No path leads to this space." in parent.we.words()
    parent.tap("todo")
    assert tracing.last == "c004" and view.zoom > 1 and view.collide_point(*view.to_window_point(far))
    parent.tap("zoom-out", "zoom-out", "tool-erase")
    parent.tap_at(far)
    parent.tap_at(((a[0] + b[0]) / 2, a[1]))
    assert list(tracing.links()) == [("c002", "c003", False)] and len(tracing.board.cells) == 3
    parent.tap("undo", "tool-one-way")
    parent.drag(c, a)
    assert sorted(tracing.links()) == [("c002", "c001", True), ("c003", "c002", True)]
    parent.tap("undo", "tool-move")
    assert not any(one_way for *_ends, one_way in tracing.links())
    before = tracing.place("c002")
    parent.drag(b, (b[0], b[1] + 40))
    assert dist(tracing.place("c002"), (before[0], before[1] + 40)) < 2

    again = Parent(family(camera="practice"), "thieves")
    again.tap("box-0", "board")
    assert again.we.screen.tracing.board == tracing.board


def test_two_fingers_zoom_and_one_pans_without_drawing(parent):
    parent.photograph_board()
    view = parent.we.screen.view
    x, y = view.center
    still, moving = robot.Finger(x, y), robot.Finger(x + 50, y)
    moving.slide(x + 150, y)
    moving.lift()
    still.lift()
    assert view.zoom == pytest.approx(3, rel=0.05)
    point = view.point_at(x, y)
    parent.drag(point, (point[0] + 20, point[1]))
    assert view.point_at(x, y)[0] == pytest.approx(point[0] - 20, abs=1)
    assert not parent.we.screen.tracing.board.cells


def test_a_new_photograph_keeps_the_map_and_the_map_can_be_thrown_away(parent):
    parent.photograph_board()
    parent.tap_at(parent.place("1-0"))
    parent.tap("measure", "retake", "take", "done", "done")
    assert [screen.name for screen in parent.we.navigator.stack[-2:]] == ["own-box", "trace"]
    assert dist(parent.we.screen.tracing.place("c001"), parent.place("1-0")) < 10
    parent.tap("measure", "remove")
    confirm(parent)
    assert (parent.we.screen.name, parent.own.board) == ("own-box", None)


def test_a_full_disk_is_told_and_the_tracing_is_saved_once_there_is_room(parent, monkeypatch):
    def full(*_file):
        raise OSError(errno.ENOSPC, "No space left on device")

    parent.photograph_board()
    with monkeypatch.context() as patch:
        patch.setattr("companion.storage.edition_store.save_draft", full)
        parent.tap_at(parent.place("1-0"))
        parent.settle()
        assert "That could not be saved." in parent.we.words()
        parent.tap("ok")
    parent.tap("back")
    assert len(parent.own.board.cells) == 1


@pytest.mark.parametrize("works", [True, False])
def test_another_camera_is_not_labelled_as_practice_and_says_when_it_fails(family, tmp_path, works):
    (pictures := tmp_path / "camera").mkdir()
    fox = cv2.imencode(".png", PracticeBoxTable(find_game("thieves")).card_frame("fox"))[1].tobytes()
    (pictures / "1.png").write_bytes(fox if works else b"no picture")
    parent = Parent(we := family(camera=str(pictures)), "thieves")
    parent.tap("new-box", "cards", "one-by-one")
    we.wait(lambda: we.screen.frame is not None or explain("camera", "missing")[0] in we.words())
    we.press("roll")
    parent.settle()
    assert len(parent.own.edition.cards) == works
    assert "Practice" not in we.words()
    assert not we.faults()


@pytest.mark.slow
def test_a_box_with_no_police_card_marked_says_so_and_can_still_be_used(family):
    we = family(camera="practice")
    parent = Parent(we, "thieves")
    parent.tap("new-box", "cards", "one-by-one")
    for card in parent.practice.box.cards.values():
        if not card.effect:
            parent.tap("next-card")
    parent.tap("back", "back")
    assert "No card is marked as police" in we.words()
    assert we.find("use")
    we.check_look("no-police")
    we.screen.own.describe("police", effect="pass", picture=we.screen.own.edition.cards["card-01"].picture)
    parent.tap("cards")
    assert "To mark: Police: swap" in we.words()
    we.check_look("one-police-deck")
    parent.tap("back")
    assert "Police: swap a target" in we.words()
    we.check_look("one-police")
    parent.tap("back")
    assert "Check the cards" in we.words() and "Ready" not in we.words()


def test_a_game_with_no_effects_marks_or_pieces_is_asked_for_none(family):
    thieves = find_game("thieves")
    bare = replace(
        thieves,
        roles=(),
        effects=(),
        teaching=Teaching(),
        art=lambda *edition: replace(thieves.art(*edition), things={}),
    )
    parent = Parent(we := family(camera="practice"), "thieves")
    parent.workshop.game = bare
    parent.tap("new-box")
    assert we.find("board") and not we.find("pieces")
    parent.tap("cards")
    assert "Teach each card once." in we.words()
    parent.tap("one-by-one", "next-card")
    assert "Learnt!" in we.words() and not we.find("effect")
    parent.tap("back", "card-01", "copies-more")
    assert parent.own.edition.cards["card-01"].copies == 2 and not we.find("effect")
    parent.tap("back", "back")
    parent.photograph_board()
    assert we.find("tool-move") and not we.find("tool-mark") and not we.faults()
