"""A family plays Allo! Police? in the real window."""

import hashlib

import pytest

from companion.engine import match
from companion.engine.events import Event, Player
from companion.games.police.art.lots import lots
from companion.games.police.rules.view import COLOURS, KINDS
from tests.games.police.art.test_grounds import middle


@pytest.fixture
def at_the_informant(family):
    from tests.ui.playing import Toucher

    we = family()
    we.start("police", 2, ["easy-stop"])
    Toucher(we).play_until_asked("look")
    return we


def clues(we):
    from tests.ui.monkey import hidden_clues_on_screen

    return hidden_clues_on_screen(we)


@pytest.mark.slow
def test_a_bedtime_game_by_touch_alone(family):
    from tests.ui.playing import Toucher

    we = family()
    we.start("police", [Player("red"), Player("pink", bot="hard")], ["short"])
    Toucher(we).play_until(lambda: False)
    we.wait(lambda: we.screen.name == "win")
    we.tap("story")
    assert "slipped out of prison" in we.words()


def test_the_secret_shows_only_under_a_finger_and_is_on_disk_first(at_the_informant):
    from tests.ui.driver import robot

    we = at_the_informant
    seat = we.referee.question.seat
    assert not clues(we)
    finger = robot.Finger(*we.find("secret").center)
    assert '"event":"look"' in we.session.journal.path.read_text()
    we.pump()
    hideout = we.referee._match.view(seat).hideout
    assert clues(we) == [f"hideout-{hideout.name}"]
    finger.lift()
    assert not clues(we)


def test_a_secret_goes_when_the_turn_is_ended_under_the_finger(at_the_informant):
    from tests.ui.driver import robot

    we = at_the_informant
    finger = robot.Finger(*we.find("secret").center)
    we.press("end")
    assert not clues(we)
    finger.lift()


def test_only_an_informed_player_can_look_again(at_the_informant):
    from tests.ui.driver import robot

    we = at_the_informant
    seat = we.referee.question.seat
    we.tap("secret", "end", f"player-{1 - seat}")
    assert we.screen.name == "police-roll"
    we.tap(f"player-{seat}")
    finger = robot.Finger(*we.find("secret").center)
    assert clues(we)
    finger.lift()


def test_a_game_resumes_with_the_look_remembered_and_no_secret_showing(at_the_informant, family):
    seat = at_the_informant.referee.question.seat
    at_the_informant.tap("secret")
    we = family()
    we.tap("continue")
    assert seat in we.referee.view.informed
    assert not clues(we)


def test_undoing_a_look_asks_first(at_the_informant):
    we = at_the_informant
    we.tap("secret", "undo")
    assert (we.screen.name, len(we.referee.view.informed)) == ("confirm", 1)
    we.long_press("yes")
    assert we.screen.name == "police-look"


def test_a_square_out_of_reach_is_refused_in_words(family):
    from tests.ui.playing import Toucher

    we = family()
    we.start("police")
    Toucher(we).play_until(lambda: we.screen.name == "police-move" and we.referee.view.die > 2)
    played = len(we.referee)
    we.tap_cell(next(iter(we.referee.view.routes.values())).cells[1])
    assert len(we.referee) == played
    assert "too near" in we.words()
    assert "too near" in we.spoken[-1]


def test_a_car_moved_on_the_practice_table_reaches_the_game_through_the_camera(family):
    we = family(camera="practice")
    we.start("police")
    while we.screen.name != "police-move":
        we.press("roll")
    we.wait(lambda: we.referee.following)
    mover, goal = we.referee.view.mover, we.referee.question.answers[0].value
    we.tap_cell(goal)
    we.wait(lambda: we.referee.board.cells[goal] not in (None, "empty"))
    if we.screen.name == "police-move":
        we.press("end")
    assert we.referee.count("camera") == 1
    assert any(view.cars[mover] == goal for view in we.referee.history())


def all_that_the_table_gets(family, monkeypatch, hideout):
    """Pixels, speech and lights after each step, up to the turn after the first look."""
    from tests.ui.driver import robot
    from tests.ui.playing import Toucher

    draw = match.draw
    dealt = {"kinds": Event("kind", hideout[0]), "colours": Event("colour", hideout[1])}
    with monkeypatch.context() as patch:
        patch.setattr(match, "draw", lambda seed, chance: dealt.get(chance.source) or draw(seed, chance))
        we = family()
        we.start("police", [Player("red", help="route"), Player("blue")], ["easy-stop", "fred-stays"])
        player, got = Toucher(we), []
        while not we.referee.view.informed or we.screen.name != "police-move":
            player.step()
            got.append((hashlib.sha256(robot.pixels()).digest(), tuple(we.spoken), we.lit))
    return got


def test_the_hideout_changes_no_pixel_no_word_and_no_light(family, monkeypatch):
    first, *others = (
        all_that_the_table_gets(family, monkeypatch, pair)
        for pair in zip(KINDS[:3], COLOURS[1:], strict=False)
    )
    assert len(first) > 5
    assert all(other == first for other in others)


def test_a_leak_planted_on_the_screen_is_caught(family, monkeypatch):
    family()
    from companion.games.police.screen.presenter import PolicePresenter

    matches, begin = [], match.Match.__init__
    monkeypatch.setattr(match.Match, "__init__", lambda new, *how: matches.append(new) or begin(new, *how))

    def leaky(presenter, seat):
        return presenter._clues(matches[-1].view(seat).hideout)

    monkeypatch.setattr(PolicePresenter, "belongings", leaky)
    one, other = (all_that_the_table_gets(family, monkeypatch, (kind, "red")) for kind in KINDS[:2])
    assert one != other


def test_look_away_stands_for_as_long_as_the_secret_shows(at_the_informant):
    from tests.ui.driver import robot

    we = at_the_informant
    spoken = len(we.spoken)
    finger = robot.Finger(*we.find("secret").center)
    we.pump()
    assert ("look away" in we.words(), we.spoken[spoken:]) == (True, [])
    finger.lift()
    assert "look away" not in we.words()
    assert "Now you know" in we.spoken[spoken]


def test_undo_after_looking_again_takes_back_the_move_before(at_the_informant):
    we = at_the_informant
    seat = we.referee.question.seat
    we.tap("secret", "end", f"player-{seat}")
    we.check_look()
    we.tap("secret", "back", "undo")
    we.long_press("yes")
    assert (we.screen.name, we.referee.view.mover) == ("police-end", seat)


def test_the_opening_rolls_stay_in_sight_until_the_first_player_rolls(family):
    from companion.art.icons import die_face

    we = family()
    we.start("police")
    while we.referee.view.stage == "opening":
        we.press("roll")
    shown = [we.presenter.belongings(seat) for seat in (0, 1)]
    assert shown == [[die_face(face)] for face in we.referee.view.opening]
    we.press("roll")
    assert we.presenter.belongings(0) == []


def test_the_map_shows_the_hideout_on_its_building_and_the_roadblocks_in_their_depots(at_the_informant):
    from tests.ui.driver import robot

    we = at_the_informant
    finger = robot.Finger(*we.find("secret").center)
    we.pump()
    board, standing = we.presenter.setup.edition.board, we.find("map").scene.standing
    indoors = [sprite for sprite in standing if not sprite.pinned]
    assert sorted(board.cells[sprite.cell].role for sprite in indoors) == ["depot", "depot", "door"]
    assert all(lots(board)[sprite.cell].distance(*middle(board, sprite)) == 0 for sprite in indoors)
    finger.lift()
