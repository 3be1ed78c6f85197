import math

from hypothesis import given, settings
from hypothesis import strategies as st

from companion.speech.queue import BREATH, MAX_WAIT, LineQueue
from companion.speech.spoken import Rank, as_spoken

RANKS = {"!": Rank.IMPORTANT, "~": Rank.CHATTER}


class Listener:
    """Every line lasts two seconds. One that starts with `!` is important, and with `~` chatter."""

    def __init__(self):
        self.queue, self.now, self.begun, self.whole = LineQueue(), 0.0, [], []
        self._playing = None

    def say(self, *texts):
        lines = [as_spoken(text).ranked(RANKS.get(text[0], Rank.ORDINARY)) for text in texts]
        self.queue.add(lines, "en", self.now)
        return lines

    def wait(self, seconds=1000):
        end = self.now + seconds
        while (due := max(self.now, self.queue.next_at)) <= end:
            self.now = due
            if self._playing and self._playing is self.queue.current:
                self.whole.append(self._playing.line)
            if playing := self.queue.take(due):
                self.queue.begin(playing, 2 - BREATH, due)
                self.begun.append((playing.line, round(due, 3)))
            self._playing = playing
        self.now = end
        return self.whole


def test_lines_follow_one_another_and_then_the_queue_rests():
    we = Listener()
    we.say("a", "~b", "!c")
    we.wait(5.9)
    assert we.queue.is_busy(we.now)
    assert we.wait(0.2) == ["a", "~b", "!c"]
    assert not we.queue.is_busy(we.now) and we.queue.next_at == math.inf


def test_new_lines_cut_ordinary_ones_and_follow_important_ones():
    we = Listener()
    we.say("card", "!theft", "question")
    we.wait(0.5)
    we.say("next card", "~aside")
    we.wait(0.5)
    we.say("third card", "next question")
    assert we.wait() == ["!theft", "third card", "next question"]
    assert we.begun[:2] == [("card", 0), ("!theft", 0.5)]


def test_chatter_gives_way():
    we = Listener()
    we.say("rule")
    we.say("~not yet")
    we.wait(3)
    we.say("~not yet")
    we.wait(3)
    we.say("!clue")
    we.say("~aside", "question")
    assert we.wait() == ["rule", "~not yet", "!clue", "question"]


def test_a_line_asked_for_again_while_it_is_still_to_come_is_said_once():
    we = Listener()
    we.say("!clue", "question")
    we.queue.add([as_spoken("!clue"), as_spoken("question")], "en", 0)
    assert we.wait() == ["!clue", "question"]


def test_only_the_very_line_that_is_withdrawn_goes():
    we = Listener()
    first, _second = we.say("!theft", "!theft")
    we.wait(1)
    we.queue.withdraw([first])
    assert we.wait() == ["!theft"] and we.begun == [("!theft", 0), ("!theft", 1)]


def test_clearing_silences_everything():
    we = Listener()
    we.say("!theft", "!win")
    we.wait(1)
    we.queue.clear()
    assert not we.queue.is_busy(we.now) and we.wait() == []


def test_a_line_waits_for_its_own_effect_and_for_no_later_one():
    we = Listener()
    we.queue.hold(0.7)
    we.say("!theft")
    for _press in range(9):
        we.wait(0.3)
        we.queue.hold(we.now + 0.7)
    assert we.begun == [("!theft", 0.7)]


def test_the_backlog_is_bounded_where_a_game_plays_itself_with_no_pauses():
    we = Listener()
    for number in range(200):
        we.say(f"!{number}")
        we.wait(0.01)
    assert we.wait()[-1] == "!199"
    assert we.begun[-1][1] <= 2 + MAX_WAIT + 2


def test_a_long_speech_is_said_to_its_end():
    we = Listener()
    lines = we.say(*map(str, range(40)))
    assert we.wait() == lines


@settings(max_examples=60)
@given(st.lists(st.tuples(st.text("!~o", max_size=2), st.floats(0, 4)), max_size=7))
def test_important_lines_are_heard_whole_and_in_order_and_no_other_line_begins_late(moves):
    we, important, moved_at = Listener(), [], {}
    for move, (ranks, pause) in enumerate(moves):
        lines = we.say(*(f"{rank}{move}.{place}" for place, rank in enumerate(ranks)))
        important += [line for line in lines if line[0] == "!"]
        if set(ranks) != {"~"}:
            moved_at[move] = len(we.begun)
        we.wait(pause)
    assert [line for line in we.wait() if line[0] == "!"] == important
    for move, begun in moved_at.items():
        assert all(line[0] == "!" or int(line[1]) >= move for line, _at in we.begun[begun:])
