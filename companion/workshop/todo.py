"""What a game's `check` finds, in a parent's words, and where on the board or in the deck it is."""

from dataclasses import replace
from typing import NamedTuple

from companion.engine.edition import Edition
from companion.games.problems import Problem
from companion.games.spec import Game
from companion.games.wording import Role
from companion.words import N_, _


class Todo(NamedTuple):
    message: str
    have: int | None = None
    need: int | None = None
    card: str = ""
    cell: str = ""
    role: Role | None = None
    """The mark that is missing."""
    detail: str = ""
    """The check's own words, for a fault that only editing a file can make."""

    @property
    def text(self) -> str:
        role = _(self.role.phrase.text) if self.role else ""
        return _(self.message).format(have=self.have, need=self.need, role=role, detail=self.detail)


def todos(game: Game, edition: Edition, pictures: bool = True) -> list[Todo]:
    """Without `pictures` no file is opened, which is far quicker."""
    edition = replace(edition, sources={})
    if not pictures:
        cards = {name: card._replace(picture="") for name, card in edition.cards.items()}
        board = edition.board and replace(edition.board, picture="")
        edition = replace(edition, cards=cards, board=board, things={})
    found = [_todo(game, edition, each) for each in game.check(edition) if pictures or not each.picture]
    # Broken links come first: they are easiest to mend just after they were traced.
    return sorted(found, key=lambda todo: (not todo.cell, not (todo.role or todo.need)))


def unusual(game: Game, edition: Edition) -> Todo | None:
    """A mark of which the board has enough to play, but fewer than the published one."""
    marks = [cell.role for cell in edition.board.cells.values()] if edition.board else []
    for role in game.roles:
        if 0 < (have := marks.count(role.id)) < (need := game.teaching.usual.get(role.id, 0)):
            return Todo(
                N_("{role}: {have} marked. You can play, but the usual board has {need}."),
                have,
                need,
                role=role,
            )
    return None


def missing_effect(game: Game, edition: Edition) -> Todo | None:
    """A kind of card that the published box has and this one lacks. It plays, but not as meant."""
    taught, marking = {card.effect for card in edition.cards.values()}, game.teaching.marking
    absent = [effect for effect in game.effects if effect.id not in taught]
    if not (taught and absent and edition.own):
        return None
    if marking and not any(taught):
        return Todo(marking.warning)
    if marking:
        return Todo(N_("No card is marked “{role}”. Mark one under “The cards”."), role=absent[0])
    return (
        Todo(N_("All the cards do the same thing. Check them under “The cards”."))
        if len(taught) == 1
        else None
    )


def _todo(game: Game, edition: Edition, problem: Problem) -> Todo:
    card = problem.entry("cards")
    if card and problem.picture:
        return Todo(N_("A card's picture is lost. Teach it again."), card=card)
    if problem.advice:
        role = next((role for role in game.roles if role[:2] == problem.role), None)
        return Todo(problem.advice, problem.have, problem.need, card, problem.entry("cells"), role)
    error = problem.error(edition)
    file = error.path.name if error.path else ""
    return Todo(N_("A file of this box has a mistake: {detail}"), detail=f"{file}: {error.cause}")
