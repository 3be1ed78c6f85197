"""A child is a person, and the album follows the logs."""

import errno
import shutil

import pytest

from companion.engine.events import JOIN, STAND_IN, TOKENS, Event, Player
from companion.engine.match import ChangeSeats
from companion.games import GAME_IDS, find_game
from companion.games.inputs import Answer, Signal
from companion.play import results, rewards
from companion.play.album import QUICK, album_if_ready, load_album
from companion.play.collection import sheets
from companion.play.names import sounds_like
from companion.play.opening import begin, resume
from companion.play.running import RunningGame
from companion.play.seating import Seating, change_age
from companion.play.session import Session
from companion.storage import album as old_album
from companion.storage import backup, edition_store, game_pictures, journal, saves
from companion.storage.family import GUEST, Child, Family, load_family, save_family
from tests.play.evenings import SAMPLES, open_game, play, script, setup_for, tally, unzip

THIEVES = find_game("thieves")


@pytest.fixture
def family():
    return Family()


@pytest.fixture
def two(family):
    return family.add_child("Léa", "red", 4), family.add_child("Hugo", "blue", 9)


def players(children):
    return [child.player for child in children]


def test_a_child_who_picks_a_siblings_animal_keeps_their_own_name_and_help(family, two):
    seating = Seating(THIEVES, family)
    seating.change_token(1, "red")
    family.remember("thieves", seating.lineup)
    save_family(family)
    again = Seating(THIEVES, load_family()).lineup.players
    assert [(one.name, one.token, one.help) for one in again] == [
        ("Léa", "blue", "cell"),
        ("Hugo", "red", "none"),
    ]
    assert [one.name for one in Seating(find_game("police"), load_family()).lineup.players] == ["Léa", "Hugo"]


def test_three_who_play_red_in_turn_have_three_pages(family):
    for child in (family.add_child("Léa", "red"), family.add_child("Zoé", "red"), Child(GUEST)):
        play([child.player, Player("blue", "Hugo")])
    assert tally(family) == [("", 1, 0), ("Hugo", 3, 3), ("Léa", 1, 0), ("Zoé", 1, 0)]


def test_two_children_of_one_name_have_two_pages(family):
    play(players([family.add_child("Léo", "red"), family.add_child("Léo", "blue")]))
    assert tally(family) == [("Léo", 1, 0), ("Léo", 1, 1)]


def test_a_mended_spelling_splits_no_child(family, two):
    play(players(two))
    family.change_child(two[0], name="Léna")
    play(Seating(THIEVES, family).lineup.players, seed=2)
    assert tally(family) == [("Hugo", 2, 1), ("Léna", 2, 1)]


def names_in(running):
    return [player.name for player in running.setup.players]


def test_a_game_under_way_takes_a_new_name_when_it_goes_on(open_devices):
    devices = open_devices(camera="none")
    lea, hugo = devices.family.add_child("Léa", "red"), devices.family.add_child("Hugo", "blue")
    path = play(players([lea, hugo]), until=9)
    devices.family.change_child(lea, name="Léna")
    running = RunningGame.resume(devices, path, None, fast=True)
    assert names_in(running) == ["Léna", "Hugo"]
    devices.family.change_child(hugo, name="Ugo")
    running.send(Signal.RESUME)
    running.close()
    assert names_in(running) == ["Léna", "Ugo"]
    before = path.read_bytes()
    RunningGame.resume(devices, path, None, fast=True).close()
    assert path.read_bytes() == before


def test_renaming_one_of_an_old_games_namesakes_leaves_the_win_with_the_winner(open_devices):
    devices, leos = open_devices(camera="none"), [Player("red", "Léo"), Player("blue", "Léo")]
    play(leos)
    path = play(leos, until=-1)
    loser = next(page.child for page in load_album(devices.family).pages if not page.won)
    devices.family.change_child(loser, name="Léon")
    running = RunningGame.resume(devices, path, None, fast=True)
    running.send(Signal.RESUME)
    running.send(Answer(script(1)[1][-1].event, running.snapshot.turn.revision))
    running.close()
    assert names_in(running) == ["Léon", "Léo"]
    assert tally(devices.family) == [("Léo", 2, 2), ("Léon", 2, 0)]


def test_two_old_games_that_share_an_id_both_count_and_both_are_restored(home, tmp_path):
    for level in ("smart", "random"):
        path = play([Player("red", "Léa"), Player("blue", "Hugo")], level=level)
        path.write_bytes(path.read_bytes().replace(f'"id":"{saves.id_of(path)}",'.encode(), b""))
    assert len({saves.id_of(path) for path in saves.every(saves.folder())}) == 1
    before, file = tally(), backup.write(tmp_path)
    shutil.rmtree(home / "games")
    assert [backup.restore(file).games for _time in range(2)] == [2, 0]
    assert tally() == before and [played for _name, played, _won in before] == [2, 2]


def test_a_win_that_is_undone_leaves_the_album(family, two):
    path = play(players(two))
    assert tally(family) == [("Hugo", 1, 1), ("Léa", 1, 0)]
    opened = resume(path)
    opened.match.record = opened.journal.append
    opened.match.undo()
    opened.journal.close()
    assert tally(family) == [("Hugo", 0, 0), ("Léa", 0, 0)]


def test_a_late_comer_is_credited_only_once_they_have_joined(family, two):
    late = family.add_child("Max", "green").player._replace(late=True)
    opened, entries = open_game(players(two)), script(1)[1]
    for line in (*entries[:-1], ChangeSeats((*players(two), late)), entries[-1]):
        opened.match.take(line)
    opened.journal.close()
    assert tally(family) == [("Hugo", 1, 1), ("Léa", 1, 0), ("Max", 0, 0)]
    joined = shutil.copy(SAMPLES / "thieves-game-2.jsonl", saves.reserve("thieves"))
    assert Event(JOIN, 2) in [line.event for _n, line in results.read_log(joined).lines]
    assert results.result_of(joined).seats == 3


def test_a_child_whose_seat_the_app_kept_is_still_credited(family, two):
    play([two[0].player, two[1].player._replace(bot=STAND_IN)])
    assert tally(family) == [("Hugo", 1, 1), ("Léa", 1, 0)]


def one_move_from_the_end(devices, children):
    session = Session(devices, resume(play(players(children), until=-1)))
    session.handle(Signal.RESUME)
    return session, Answer(script(1)[1][-1].event, session.snapshot.turn.revision)


def test_a_game_that_is_paused_before_its_finale_is_in_the_album(open_devices, family, two):
    session, last_move = one_move_from_the_end(open_devices(camera="none"), two)
    session.handle(last_move)
    session.handle(Signal.PAUSE)
    assert not session.snapshot.over and tally(family) == [("Hugo", 1, 1), ("Léa", 1, 0)]
    session.close()


@pytest.mark.parametrize("freed", [True, False])
def test_a_disk_that_is_full_at_the_win_loses_no_game(open_devices, monkeypatch, family, two, freed):
    def full(*_arguments):
        raise OSError(errno.ENOSPC, "No space left on device")

    session, last_move = one_move_from_the_end(open_devices(camera="none"), two)
    with monkeypatch.context() as disk:
        disk.setattr(journal, "_write_at", full)
        session.handle(last_move)
        if not freed:
            session.close()
    if freed:
        session.close()
    assert (tally(family)[0], len(list(saves.unfinished()))) == (
        ("Hugo", int(freed), int(freed)),
        int(not freed),
    )


def test_each_of_the_parents_changes_has_a_way_back(family, two):
    lea, hugo = two
    zoe = family.add_child("Zoé", "green")
    first, _second = (saves.id_of(play(players(two), seed)) for seed in (1, 2))
    unfinished, before = play(players(two), until=3), tally(family)
    changes = {
        (("Hugo", 2, 1), ("Léna", 2, 1), ("Zoé", 0, 0)): lambda: family.change_child(lea, name="Léna"),
        (("Hugo", 2, 1), ("Zoé", 2, 1)): lambda: family.change_child(lea, merged=zoe.id),
        (("Hugo", 2, 2), ("Zoé", 0, 0)): lambda: family.change_child(lea, merged=hugo.id),
        (("Léa", 2, 1), ("Zoé", 0, 0)): lambda: family.change_child(hugo, removed=True),
        (("Hugo", 1, 0), ("Léa", 2, 1), ("Zoé", 1, 1)): lambda: family.move_game(first, "blue", zoe.id),
        (("Hugo", 1, 0), ("Léa", 1, 1), ("Zoé", 0, 0)): lambda: family.remove_game(first),
        tuple(before): lambda: family.discard(unfinished),
    }
    for expected, change in changes.items():
        change()
        save_family(family)
        assert tuple(tally()) == expected
        assert list(load_family().unfinished()) == [unfinished] * (list(expected) != before)
        family.take_back(*family.changes()[0])
        save_family(family)
        assert (tally(), list(load_family().unfinished())) == (before, [unfinished])


def test_the_seat_of_a_removed_child_is_a_guests(family, two):
    family.remember("thieves", Seating(THIEVES, family).lineup)
    family.change_child(two[0], removed=True)
    assert [(one.name, one.child) for one in family.lineup("thieves").players] == [
        ("", GUEST),
        ("Hugo", two[1].id),
    ]


def test_an_old_folder_keeps_names_apart_keeps_lost_logs_and_counts_nothing_twice(home):
    """Red was Léa (a game that a restore had doubled), Zoé (its log is gone), and then a guest.

    Then came two Léos, an undone win, a late-comer who never joined, and a game cut short by a full disk.
    """
    unzip("evenings-1.backup", home)
    expected = [
        ("", 0, 0),
        ("", 1, 0),
        ("Hugo", 4, 3),
        ("Léa", 1, 0),
        ("Léo", 1, 0),
        ("Léo", 1, 1),
        ("Zoé", 2, 1),
    ]
    assert tally() == expected
    family = load_family()
    zoe = next(page for page in load_album(family).pages if page.child.name == "Zoé")
    assert (zoe.child.age, family.lineup("thieves").players[0].help) == (4, "cell")
    slots = [slot for sheet in sheets(load_album(family), zoe, THIEVES) for slot in sheet if slot.is_found]
    assert len(slots) == len(zoe.found) > 1 and all(slot.picture.svg for slot in slots)
    save_family(family)
    assert tally() == expected


def test_a_game_that_an_old_release_marked_won_too_early_can_be_continued(home):
    unzip("evenings-1.backup", home)
    results.catch_up(saves.folder())
    assert [path.name for path in saves.unfinished()] == ["000006-thieves.jsonl", "000004-thieves.jsonl"]


def test_the_old_album_stands_in_for_a_damaged_log_which_is_named(home):
    unzip("evenings-1.backup", home)
    before, path = tally(), home / "games/000003-police.won.jsonl"
    path.write_bytes(path.read_bytes().replace(b'"event"', b'"ev"', 1))
    assert tally() == before and [one.path for one in load_album(load_family()).problems] == [path]


def test_a_damaged_old_album_costs_only_the_games_that_have_no_log(home):
    unzip("evenings-1.backup", home)
    (old_album.folder() / old_album.FILE).write_text("{")
    assert ("Hugo", 3, 3) in tally() and len(load_album(load_family()).problems) == 1


def test_no_game_is_replayed_twice_even_after_a_restart(monkeypatch, family, two):
    for _game in range(QUICK + 1):
        play(players(two))
    assert album_if_ready(family) is None
    before = tally(family)
    results.results_in.cache_clear()
    monkeypatch.setattr(results, "result_of", None)
    assert album_if_ready(family) and tally(family) == before


@pytest.mark.parametrize("game_id", GAME_IDS)
def test_every_find_has_a_slot(family, two, game_id):
    play(players(two), game_id=game_id)
    album = load_album(family)
    for page in album.pages:
        (sheet,) = sheets(album, page, find_game(game_id))
        assert len(sheet) > 10 and sum(slot.is_found for slot in sheet) == len(page.found)
    assert any(page.found for page in album.pages)


def test_finds_from_the_familys_own_box_outlive_it(family, two):
    from companion.games.simulation import Simulation

    box = edition_store.import_zip(SAMPLES / "edition-1.zip", GAME_IDS)
    setup = setup_for(players(two))._replace(edition=box)
    opened, simulated = begin(setup, 1), Simulation(THIEVES, setup, ["smart"] * 2).play(1)
    for entry in simulated.entries():
        opened.journal.append(entry)
    opened.journal.close()
    saves.mark_over(opened.journal.path)
    faces = {thing.picture for thing in THIEVES.art(box, "en").cards.values()}
    edition_store.remove_edition(box.folder)
    game_pictures.prune()
    album = load_album(family)
    (sheet,) = sheets(album, album.page_of(two[simulated.outcome.winner].id), THIEVES)
    assert len({slot.picture for slot in sheet if slot.is_found} & faces) == 2


def test_a_loss_earns_a_new_sticker_each_time_and_badges_too(family, two):
    games = [saves.id_of(play(players(two))) for _game in range(5)]
    page = load_album(family).page_of(two[0].id)
    earned = [rewards.earned_by(page, game, "red") for game in games]
    assert page.won == 0 and len({sticker for sticker, _badges in earned}) == 5
    titles = [{badge.title for badge in badges} - {"Lucky six"} for _sticker, badges in earned]
    assert titles == [{"First game"}, {"Brave heart"}, set(), set(), {"High five"}]


@pytest.mark.parametrize(("age", "options"), [(4, ("short",)), (6, ("short",)), (7, ())])
def test_a_young_child_makes_the_game_short_until_the_family_says_otherwise(family, age, options):
    family.add_child("Hugo", "blue", 9)
    family.add_child("Léa", "red", age)
    seating = Seating(THIEVES, family)
    assert seating.lineup.options == options
    seating.choose_length(False)
    family.remember("thieves", seating.lineup)
    assert Seating(THIEVES, family).lineup.options == ()


def test_no_child_gets_both_the_route_and_the_easy_stop_by_default(family):
    for age, token in zip((4, 5, 6, 7, 8), TOKENS, strict=False):
        family.add_child("", token, age)
    assert [(one.help, one.rules) for one in Seating(find_game("police"), family).lineup.players] == [
        ("route", ()),
        ("route", ()),
        ("goal", ("easy-stop",)),
        ("goal", ()),
        ("none", ()),
    ]


def test_help_follows_a_birthday_unless_the_parent_has_set_it(family, two):
    seating = Seating(THIEVES, family)
    seating.change_help(1, help="seen")
    family.remember("thieves", seating.lineup)
    for child in two:
        change_age(family, child, 8)
    assert [one.help for one in Seating(THIEVES, family).lineup.players] == ["none", "seen"]


def test_a_lone_child_gets_a_bot(family):
    family.add_child("Léa", "blue", 5)
    seats = [(one.name, one.token, one.bot) for one in Seating(THIEVES, family).lineup.players]
    assert seats == [("Léa", "blue", None), ("", "red", "medium")]


def test_the_voice_reads_a_name_as_it_sounds():
    children = [Child("1", "Eoin", sounds="Owen"), Child("3", "Léa")]
    assert [sounds_like(name, children) for name in ("Eoin", "Eoina", "Léa")] == ["Owen", "Eoina", "Léa"]
