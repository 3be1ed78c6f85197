"""What is told and kept after a mission, won or lost."""

from collections.abc import Iterable, Sequence

from companion.engine.events import Note
from companion.games.thieves.rules.view import View
from companion.games.thieves.screen.story import theft_page

_PAGES = {"spotted": "story-alarm", "dog-barks": "story-alarm", "won": "story-win", "dawn": "story-dawn"}


def story(views: Iterable[View]) -> list[Note]:
    """Each thief's first theft and the winning one, the first alarm, and the end."""
    pages = [Note("story-start")]
    for view in views:
        for note in view.news:
            told = [(page.kind, page.seat) for page in pages]
            if note.kind == "stole" and (view.night.outcome or ("story-theft", note.seat) not in told):
                pages.append(theft_page(note, view))
            elif note.kind == "missed":
                pages.insert(-1, note._replace(kind="story-missed"))
            elif note.kind in _PAGES and (_PAGES[note.kind], None) not in told:
                pages.append(Note(_PAGES[note.kind]))
    return pages


def praise(views: Sequence[View]) -> list[Note]:
    """For each thief, the rarest thing that they did for the gang."""
    news = [note for view in views for note in view.news]
    thefts = [note for note in news if note.kind == "stole"]
    finders = {note.details["card"]: note.seat for note in reversed(news) if note.kind == "turned"}

    def kind_word(seat: int) -> Note:
        loot = views[-1].stolen[seat]
        if Note("won", seat, {}) in news:
            return Note("praise-last", seat)
        if any(theft.details.get("other") == seat for theft in thefts):
            return Note("praise-lifter", seat)
        if loot:
            return Note("praise-loot", seat, {"card": loot[-1]})
        guided = any(finders[theft.details["card"]] == seat for theft in thefts)
        return Note("praise-guide" if guided else "praise-lookout", seat)

    return [kind_word(seat) for seat in views[-1].playing]


def finds(views: Sequence[View]) -> dict[int, list[str]]:
    """What took two thieves is in the album of both."""
    found = {seat: list(cards) for seat, cards in enumerate(views[-1].stolen)}
    for note in (note for view in views for note in view.news):
        if note.kind == "stole" and isinstance(friend := note.details.get("other"), int):
            found[friend].append(str(note.details["card"]))
    return found
