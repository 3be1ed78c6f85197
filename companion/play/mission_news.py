"""What is said and sounded as a mission's clock runs down and its goal comes nearer."""

from companion.engine.events import Note
from companion.engine.rules import View
from companion.games.missions import Countdown, Progress, clock_and_progress
from companion.games.snapshot import Line
from companion.games.wording import Phrase
from companion.play.phrasebook import Phrasebook
from companion.speech.effects import Effect


class MissionNews:
    """An undo winds the clock back in silence."""

    def __init__(self) -> None:
        self._before: tuple[Countdown, Progress] | None = None

    def update(self, view: View, phrasebook: Phrasebook) -> tuple[list[Line], Effect | None]:
        (clock, progress), face = clock_and_progress(view), phrasebook.clock
        (clock_before, progress_before), self._before = self._before or (clock, progress), (clock, progress)
        if view.question is None:  # the finale has the last word
            return [], None
        news: list[tuple[Phrase | None, int]] = []
        if progress_before.done < progress.done < progress.total:
            news.append((face.gain, progress.total - progress.done))
        if ticked := clock.left < clock_before.left:
            if clock.left == 1:
                news.append((face.last, 1))
            elif clock.left and clock.is_late and not clock_before.is_late:
                news.append((face.late, clock.left))
            elif 2 * clock.left <= clock.total < 2 * clock_before.left and not clock.is_late:
                news.append((face.halfway, clock.left))
        lines = [
            phrasebook.worded(phrase, Note("standing", None, {"count": count}))
            for phrase, count in news
            if phrase
        ]
        sound = "last-turn" if clock.left == 1 else "hurry" if clock.is_late else "tick"
        return lines, sound if ticked else None
