"""Everything that is wrong with an edition, each with its file and place."""

from collections.abc import Iterator, Mapping

from companion.engine.edition import Edition
from companion.engine.events import TOKENS
from companion.engine.links import stranded
from companion.engine.section import suggest
from companion.games.police.rules.city import ROLES, City
from companion.games.police.rules.clues import DECKS, decks_of
from companion.games.police.rules.deck import EFFECTS
from companion.games.police.rules.roadblocks import DEPOT_HOLDS, MOST_IN_PLAY
from companion.games.police.rules.view import HIDEOUTS, NUMBERS, ROADBLOCK
from companion.games.problems import NO_EFFECT, TO_MARK, TRAP, UNREACHABLE, Problem, check_picture
from companion.words import N_

RADIO_CARDS = 45
_ONE_OF_EACH = {"start": TOKENS, "door": HIDEOUTS, "number": NUMBERS}
_SMALL_TOWN = 60
"""Squares at most. On a family's larger board, a missing door is one that is yet to be marked."""
_THINGS = (ROADBLOCK, *(f"car-{token}" for token in TOKENS))


def check(edition: Edition) -> list[Problem]:
    problems = [*_cards(edition), *_deck(edition), *_things(edition)]
    if edition.board:
        city = City(edition.board)
        problems += [*_roles(city), *_counts(city, edition), *_streets(city)]
        if edition.board.picture or edition.board.traced:
            problems += check_picture(edition, "picture", edition.board.picture)
    return problems


def _cards(edition: Edition) -> Iterator[Problem]:
    for name, card in edition.cards.items():
        if not card.effect:
            yield Problem(f"cards/{name}/effect", f"is missing{suggest('', EFFECTS)}", NO_EFFECT)
        elif card.effect not in EFFECTS:
            cause = f"cannot be {card.effect!r}{suggest(card.effect, EFFECTS)}"
            yield Problem(f"cards/{name}/effect", cause, NO_EFFECT)
        elif card.value not in (values := EFFECTS[card.effect]):
            advice = suggest(card.value, values) if any(values) else " (it takes no value)"
            cause = f"cannot be {card.value!r} for {card.effect!r}{advice}"
            yield Problem(f"cards/{name}/value", cause, NO_EFFECT)
        yield from check_picture(edition, f"cards/{name}/picture", card.picture)
        # A family's own cards carry their words on their faces.
        for key, language in () if edition.own else (("en", "English"), ("fr", "French")):
            if not getattr(card, key).strip():
                yield Problem(f"cards/{name}/{key}", f"is missing: the card has no words in {language}")


def _deck(edition: Edition) -> Iterator[Problem]:
    cards = edition.cards.values()
    count = sum(card.copies for card in cards)
    if not count:
        yield Problem("cards", "holds no radio card", N_("Teach the radio cards."))
        return
    if count != RADIO_CARDS and not edition.own and decks_of(edition.board) == DECKS:
        yield Problem("cards", f"holds {count} radio cards, not {RADIO_CARDS}")
    if edition.board and not any(card.effect == "recall" for card in cards):
        cause = "has no card that recalls the roadblocks, so one could close a street for good"
        yield Problem("cards", cause, N_("Teach a radio card that sends the roadblocks back."))
    if {(card.effect, card.value) for card in cards if card.effect != "backup"} == {("go", "radio")}:
        cause = "would send a car from one radio square to the next for ever"
        yield Problem("cards", cause, N_("Teach more kinds of radio card."))


def _things(edition: Edition) -> Iterator[Problem]:
    for name, picture in edition.things.items():
        if name not in _THINGS:
            yield Problem(f"things/{name}", f"is not a piece of this game{suggest(name, _THINGS)}")
        else:
            yield from check_picture(edition, f"things/{name}", picture)


def _roles(city: City) -> Iterator[Problem]:
    for name, cell in city.cells.items():
        allowed = ("", *TOKENS) if cell.role == "informant" else _ONE_OF_EACH.get(cell.role, ("",))
        if cell.role not in ROLES:
            yield Problem(f"cells/{name}/role", f"cannot be {cell.role!r}{suggest(cell.role, ROLES[1:])}")
        elif cell.of not in allowed:
            advice = suggest(cell.of, list(filter(None, allowed))) if any(allowed) else " (leave it out)"
            cause = f"cannot be {cell.of!r} on a {cell.role or 'plain'} square{advice}"
            yield Problem(f"cells/{name}/of", cause)


def _needed(city: City, edition: Edition) -> Mapping[str, tuple[str, ...]]:
    """A small town needs each of its kinds in each of its colours, and the places that our cards name.

    A family's own cards come from the big box, and may name places that a small town does not have.
    """
    kinds, colours = decks_of(edition.board).values()
    is_small = min(len(kinds), len(colours)) >= 2 and decks_of(edition.board) != DECKS
    if not is_small or (edition.own and len(city.cells) > _SMALL_TOWN):
        return _ONE_OF_EACH
    named = {cell.of for cell in city.cells.values()} | set(TOKENS)
    named |= {f"{kind}-{colour}" for kind in kinds for colour in colours}
    named |= {card.value for card in edition.cards.values() if card.effect == "go" and not edition.own}
    return {role: tuple(name for name in names if name in named) for role, names in _ONE_OF_EACH.items()}


def _counts(city: City, edition: Edition) -> Iterator[Problem]:
    for role, names in _needed(city, edition).items():
        if absent := [of for of in names if not city.squares(role, of)]:
            cause = f"has no {role} square for {', '.join(absent)}"
            yield Problem("cells", cause, TO_MARK, role=(role, absent[0]))
        for of in names:
            first, *others = city.squares(role, of) or ("",)
            for name in others:
                cause = f"makes a second {role} square for {of}, after {first}"
                yield Problem(f"cells/{name}/of", cause, N_("Another space has the same mark."))
    if not city.squares("radio"):
        yield Problem("cells", "has no radio square", TO_MARK, role=("radio", ""))
    if unserved := [token for token in TOKENS if not city.informant_squares(token)]:
        whom = "" if len(unserved) == len(TOKENS) else f" for {', '.join(unserved)}"
        mark = ("informant", unserved[0] if whom else "")
        yield Problem("cells", f"has no informant square{whom}", TO_MARK, role=mark)
    depots, needed = len(city.squares("depot")), MOST_IN_PLAY // DEPOT_HOLDS
    if depots < needed:
        cause = f"needs {needed} depot squares for the {MOST_IN_PLAY} roadblocks, and has {depots}"
        yield Problem("cells", cause, N_("Depots: {have}. You need {need}."), depots, needed, ("depot", ""))


def _streets(city: City) -> Iterator[Problem]:
    """A car must be able to drive from any square to any other."""
    for name, reached in stranded(city.exits, city.cells).items():
        if reached:
            yield Problem(
                f"cells/{name}", "is a trap: no street leads from there back to the rest of the town", TRAP
            )
        else:
            cause = "is unreachable: no street leads there from the rest of the town"
            yield Problem(f"cells/{name}", cause, UNREACHABLE)
