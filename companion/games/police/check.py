"""Everything that is wrong with an edition, each with its file and place."""

from collections.abc import Iterator

from companion.art.files import picture_file
from companion.engine.edition import BOARD_FILE, EDITION_FILE, Edition
from companion.engine.errors import BadInput
from companion.engine.events import TOKENS
from companion.engine.section import suggest
from companion.games.police.city import ROLES, City, distances
from companion.games.police.deck import EFFECTS
from companion.games.police.roadblocks import DEPOT_HOLDS, MOST_IN_PLAY
from companion.games.police.view import HIDEOUTS, NUMBERS, ROADBLOCK
from companion.storage.edition_files import find_file

Fault = tuple[str, str]
"""A place in a file, and the cause."""

CARDS_IN_A_BOX = 45
_THUMBNAIL_MM = 10.0
_ONE_OF_EACH = {"start": TOKENS, "door": HIDEOUTS, "number": NUMBERS}
_THINGS = (ROADBLOCK, *(f"car-{token}" for token in TOKENS))


def check(edition: Edition) -> list[BadInput]:
    problems = [
        edition.problem(EDITION_FILE, *fault)
        for fault in (*_cards(edition), *_deck(edition), *_things(edition))
    ]
    if edition.board:
        city = City(edition.board)
        faults = [*_roles(city), *_counts(city), *_streets(city)]
        if edition.board.picture or edition.board.traced:
            faults += _picture(edition, "picture", edition.board.picture)
        problems += [edition.problem(BOARD_FILE, *fault) for fault in faults]
    return problems


def _picture(edition: Edition, place: str, name: str) -> Iterator[Fault]:
    if not name:
        yield place, "is missing"
    elif (path := find_file(edition.folder, name)) is None:
        yield place, f"names {name!r}, which is not a file in the edition's folder"
    else:
        try:
            picture_file(path, _THUMBNAIL_MM)
        except BadInput as error:
            yield place, f"names {name!r}, which cannot be used: {error.cause}"


def _cards(edition: Edition) -> Iterator[Fault]:
    for name, card in edition.cards.items():
        if not card.effect:
            yield f"cards/{name}/effect", f"is missing{suggest('', EFFECTS)}"
        elif card.effect not in EFFECTS:
            yield f"cards/{name}/effect", f"cannot be {card.effect!r}{suggest(card.effect, EFFECTS)}"
        elif card.value not in (values := EFFECTS[card.effect]):
            advice = suggest(card.value, values) if any(values) else " (it takes no value)"
            yield f"cards/{name}/value", f"cannot be {card.value!r} for {card.effect!r}{advice}"
        yield from _picture(edition, f"cards/{name}/picture", card.picture)
        # A family's own cards carry their words on their faces.
        for key, language in () if edition.own else (("en", "English"), ("fr", "French")):
            if not getattr(card, key).strip():
                yield f"cards/{name}/{key}", f"is missing: the card has no words in {language}"


def _deck(edition: Edition) -> Iterator[Fault]:
    cards = edition.cards.values()
    count = sum(card.copies for card in cards)
    if not count:
        yield "cards", "holds no radio card"
        return
    if count != CARDS_IN_A_BOX and not edition.own:
        yield "cards", f"holds {count} radio cards, not {CARDS_IN_A_BOX}"
    if edition.board and not any(card.effect == "recall" for card in cards):
        yield "cards", "has no card that recalls the roadblocks, so one could close a street for good"
    if {(card.effect, card.value) for card in cards if card.effect != "backup"} == {("go", "radio")}:
        yield "cards", "would send a car from one radio square to the next for ever"


def _things(edition: Edition) -> Iterator[Fault]:
    for name, picture in edition.things.items():
        if name not in _THINGS:
            yield f"things/{name}", f"is not a piece of this game{suggest(name, _THINGS)}"
        else:
            yield from _picture(edition, f"things/{name}", picture)


def _roles(city: City) -> Iterator[Fault]:
    for name, cell in city.cells.items():
        allowed = ("", *TOKENS) if cell.role == "informant" else _ONE_OF_EACH.get(cell.role, ("",))
        if cell.role not in ROLES:
            yield f"cells/{name}/role", f"cannot be {cell.role!r}{suggest(cell.role, ROLES[1:])}"
        elif cell.of not in allowed:
            advice = suggest(cell.of, list(filter(None, allowed))) if any(allowed) else " (leave it out)"
            yield f"cells/{name}/of", f"cannot be {cell.of!r} on a {cell.role or 'plain'} square{advice}"


def _counts(city: City) -> Iterator[Fault]:
    for role, names in _ONE_OF_EACH.items():
        if absent := [of for of in names if not city.squares(role, of)]:
            yield "cells", f"has no {role} square for {', '.join(absent)}"
        for of in names:
            first, *others = city.squares(role, of) or ("",)
            for name in others:
                yield f"cells/{name}/of", f"makes a second {role} square for {of}, after {first}"
    if not city.squares("radio"):
        yield "cells", "has no radio square"
    if unserved := [token for token in TOKENS if not city.informant_squares(token)]:
        yield (
            "cells",
            f"has no informant square{'' if len(unserved) == len(TOKENS) else ' for ' + ', '.join(unserved)}",
        )
    depots, needed = len(city.squares("depot")), MOST_IN_PLAY // DEPOT_HOLDS
    if depots < needed:
        yield "cells", f"needs {needed} depot squares for the {MOST_IN_PLAY} roadblocks, and has {depots}"


def _streets(city: City) -> Iterator[Fault]:
    """A car must be able to drive from any square to any other."""
    town: set[str] = set()
    placed: set[str] = set()
    for name in city.cells:
        if name not in placed:
            district = distances(city.exits, [name]).keys() & distances(city.entries, [name]).keys()
            placed |= district
            town = max(town, district, key=len)
    reachable, leads_back = distances(city.exits, town), distances(city.entries, town)
    for name in city.cells:
        if name not in reachable:
            yield f"cells/{name}", "is unreachable: no street leads there from the rest of the town"
        elif name not in leads_back:
            yield f"cells/{name}", "is a trap: no street leads from there back to the rest of the town"
