"""Who speaks, and what their lines need to know beyond their news."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from companion.engine.edition import Edition
from companion.engine.events import END, Detail, Note
from companion.games.police.rules.state import SHORT
from companion.games.police.rules.view import PoliceView
from companion.games.wording import Character
from companion.speech.spoken import Blend, Timbre

HEADQUARTERS = Character(
    "headquarters",
    "cast-headquarters",
    Timbre(radio=True, en=Blend("af_kore", "af_kore", 1), fr=Blend("af_kore ff_siwis", "af_kore ff_siwis*2")),
)
WEASEL = Character(
    "weasel",
    "cast-weasel",
    Timbre(
        en=Blend("af_nicole am_onyx", "af_nicole*2 am_onyx", 1.05),
        fr=Blend("im_nicola*3 ff_siwis*2", "im_nicola ff_siwis", 0.88),
    ),
)
FRED = Character(
    "fred",
    "cast-fred",
    Timbre(
        en=Blend("am_puck", "am_puck*2 af_heart", 1),
        fr=Blend("em_alex*2 ff_siwis", "am_puck*2 ff_siwis*3", 0.97),
    ),
)
_NO_CHANGE = {"old-clue", "false-alarm", "informant-silent"}


def conditions(edition: Edition, rules: Collection[str]) -> Iterator[str]:
    yield from SHORT if "short" in rules else ()
    if all(card.effect != "moved" for card in edition.cards.values()):
        yield "fred-stays"
    if edition.board and not any(cell.to for cell in edition.board.cells.values()):
        yield "no-one-way"


def empty_card(view: PoliceView) -> str:
    """Why the radio card just drawn has changed nothing. Empty if it has done something."""
    first, *after = [note.kind for note in view.news] or [""]
    if first != "radio" or not {*after} <= _NO_CHANGE or not view.question or view.question.kind != END.kind:
        return ""
    return after[0] if after else "blank"


def variant(note: Note, view: PoliceView, _earlier: Sequence[Note]) -> tuple[str, Mapping[str, Detail]]:
    """An opening roll or an arrest's counts no squares. A card that does nothing is one short joke."""
    if note in view.news and (why := empty_card(view)):
        return why if note.kind == "radio" else "untold", {}
    if note.kind == "roll" and view.stage == "arrest" and view.call:
        return "arrest", {}
    if note.kind == "arrest" and view.informed == view.playing and not is_at_a_wrong_door(view):
        return "seen", {}  # Fred's figure stands at the door, so nobody asks whether he is in
    drives = view.stage == "drive" and all(news.kind != "starts" for news in view.news)
    return "in-place" if note.kind == "rolled" and not drives else "", {}


def is_at_a_wrong_door(view: PoliceView) -> bool:
    """While Fred's figure stands at another."""
    question = view.question
    return bool(question and question.kind == "arrest" and view.fred not in (None, question.cell))
