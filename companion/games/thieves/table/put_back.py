"""Coming back to a game: where things stood, and how to lay them out again."""

from collections.abc import Iterator, Sequence

from companion.art.icons import badge, icon, pin
from companion.art.picture import EditionArt
from companion.art.scene import Mark, Scene, Sprite
from companion.engine.events import Note
from companion.engine.rules import Setup
from companion.games.parts import SetupStep
from companion.games.thieves.rules.contents import card_cells
from companion.games.thieves.rules.view import DOWN, View
from companion.games.thieves.table.tabletop import shown_so_far
from companion.games.wording import Phrase
from companion.words import N_

_BOARD = Phrase("world-map", N_("Lay the board flat on the table."))
_OUT = Phrase("money-bag", N_("Every card that you see here has left the board, and stays out."))
_SEEN = Phrase("eyes", N_("Lay each card that you see here face down, where the map shows it."))
_REST = Phrase("own-cards", N_("Mix the other cards, and lay them face down on the marked cells."))
_PAWN = Phrase("star", N_("{player}, your pawn was here."))
_AS_THEY_WERE = Phrase("own-cards", N_("Lay the other cards face down, and put your pawns back."))
_LOOT = {
    1: Phrase("money-bag", N_("{player}, you have stolen one treasure.")),
    2: Phrase("money-bag", N_("{player}, you have stolen two treasures.")),
}
_AT_A_TIME = 6


def recap(view: View) -> list[tuple[Phrase, Note]]:
    counts = ((seat, len(view.stolen[seat])) for seat in view.playing)
    return [(_LOOT[count], Note("loot", seat)) for seat, count in counts if count in _LOOT]


def put_back(setup: Setup, art: EditionArt, views: Sequence[View]) -> list[SetupStep]:
    return list(_steps(setup, art, views))


def _steps(setup: Setup, art: EditionArt, views: Sequence[View]) -> Iterator[SetupStep]:
    """Only the cards that were seen need their old places: the app knows nothing of the others."""
    view, back = views[-1], art.things[DOWN].picture
    shown = shown_so_far(views) if setup.edition.board else {}
    yield SetupStep(_BOARD, [icon("world-map")], Scene(), lambda seen: bool(seen.cells))
    if gone := _gone(views):
        yield SetupStep(_OUT, [art.cards[card].picture for card in gone], Scene())
    if setup.edition.board is None:
        yield SetupStep(_AS_THEY_WERE, [back], Scene())
        return
    cells = [cell for cell in card_cells(setup.edition) if cell not in view.emptied]
    known = [cell for cell in cells if shown.get(cell)]
    for first in range(0, len(known), _AT_A_TIME):
        some = known[first : first + _AT_A_TIME]
        faces = [Sprite(art.cards[str(shown[cell])].picture, cell, 1.25) for cell in some]
        scene = Scene([*(Sprite(back, cell) for cell in known[:first]), *faces], lit=some)
        yield SetupStep(_SEEN, [face.picture for face in faces], scene)
    if rest := [cell for cell in cells if cell not in known]:
        scene = Scene([Sprite(back, cell) for cell in known], marks=[*map(Mark, rest)])
        yield SetupStep(_REST, [icon("shuffle-tracks-button"), back], scene)
    dealt = [Sprite(back, cell) for cell in cells]
    for seat in view.playing:
        token, place = setup.players[seat].token, view.pawns[seat] or view.places[seat][0]
        scene = Scene(dealt, marks=[Mark(place)], standing=[Sprite(pin(token), place, 1.2, pinned=True)])
        yield SetupStep(_PAWN, [badge(token)], scene, seat=seat)


def _gone(views: Sequence[View]) -> list[str]:
    """The loot, and the police cards that a house rule takes off once they are turned."""
    gone, turned = [], ""
    for note in (note for view in views for note in view.news):
        if note.kind == "turned":
            turned = str(note.details["card"])
        elif note.kind in ("stole", "police-gone"):
            gone.append(str(note.details.get("card") or turned))
    return gone
