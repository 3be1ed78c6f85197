from companion.storage import saves
from tests.play.killing import kill_once, lost


def test_no_event_that_was_shown_is_lost_and_the_next_start_plays_on(open_devices):
    devices = open_devices(camera="none")
    for seed in range(4):
        assert not lost(devices, kill_once(seed))


def test_a_lost_event_would_be_noticed(open_devices):
    shown = kill_once(2)
    name, (events, _digest) = max(shown.items(), key=lambda game: game[1])
    (path,) = saves.folder().glob(f"{name.partition('.')[0]}.*jsonl")
    path.write_bytes(b"".join(path.read_bytes().splitlines(keepends=True)[: max(events, 1)]))
    assert lost(open_devices(camera="none"), shown) == [name]
