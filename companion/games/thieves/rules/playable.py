"""What the rules need of an edition and of the players."""

from collections.abc import Iterator

from companion.engine.board import Board
from companion.engine.edition import Edition
from companion.engine.errors import BadInput
from companion.engine.links import stranded
from companion.engine.rules import Setup
from companion.engine.section import suggest
from companion.games.problems import NO_EFFECT, TO_MARK, TRAP, UNREACHABLE, Problem
from companion.games.thieves.rules.contents import (
    EFFECTS,
    HAND,
    HELPS,
    SEATS,
    START,
    all_cards,
    card_cells,
    objects,
)
from companion.games.thieves.rules.routes import paths_of
from companion.games.thieves.rules.view import DOWN, EMPTY
from companion.words import N_

FEWEST_OBJECTS = HAND * max(SEATS)


def require_playable(setup: Setup) -> None:
    """Raises `BadInput` where the rules could not run. Pictures do not matter to them."""
    if len(setup.players) not in SEATS:
        raise BadInput(f"thieves is for {min(SEATS)} to {max(SEATS)} players, not {len(setup.players)}")
    for player in setup.players:
        if player.help not in HELPS:
            raise BadInput(f"there is no help level {player.help!r}{suggest(player.help, HELPS)}")
    for problem in rule_problems(setup.edition):
        raise problem.error(setup.edition)


def rule_problems(edition: Edition) -> Iterator[Problem]:
    for name, card in edition.cards.items():
        if name in ("", DOWN, EMPTY.kind):
            yield Problem(f"cards/{name}", "is a name that the camera keeps for itself")
        if card.effect and card.effect not in EFFECTS:
            cause = f"cannot be {card.effect!r}{suggest(card.effect, EFFECTS)}"
            yield Problem(f"cards/{name}/effect", cause, NO_EFFECT)
        if not card.effect and card.copies > 1:
            advice = N_("An object has several copies. Is it a police card?")
            yield Problem(f"cards/{name}/copies", "must be 1: an object has one target", advice)
    if (count := len(objects(edition))) < FEWEST_OBJECTS:
        cause = f"holds {count} objects, and the players' targets need {FEWEST_OBJECTS}"
        yield Problem("cards", cause, N_("Objects taught: {have}. You need {need}."), count, FEWEST_OBJECTS)
    if edition.board:
        yield from _paths(edition, edition.board)


def _paths(edition: Edition, board: Board) -> Iterator[Problem]:
    for name, cell in board.cells.items():
        if cell.role not in ("", START):
            cause = f"cannot be {cell.role!r}{suggest(cell.role, [START])}"
            yield Problem(f"cells/{name}/role", cause)
    cells, corners, cards = card_cells(edition), board.with_role(START), all_cards(edition).total()
    if len(cells) < cards:
        cause = f"has room for {len(cells)} cards, and there are {cards}"
        yield Problem("cells", cause, N_("Spaces for cards: {have}. You need {need}."), len(cells), cards)
    if not corners:
        yield Problem("cells", f"has no corner space (role = {START!r})", TO_MARK, role=(START, ""))
    paths = paths_of(board)
    for corner in corners:
        if not paths.exits[corner]:
            advice = N_("No path leaves this corner.")
            yield Problem(f"cells/{corner}", "is a corner space with no path out", advice)
    for name, reached in stranded(paths.exits, cells).items():
        cause = "is a trap: no path leads back" if reached else "cannot be reached"
        yield Problem(f"cells/{name}", cause, TRAP if reached else UNREACHABLE)
