"""Help for the youngest, drawn only from cards that the whole table has seen."""

from companion.engine.events import Note
from companion.games.thieves.routes import Paths, Way
from companion.games.thieves.state import State


def hints(level: str, state: State, paths: Paths | None) -> tuple[Note, ...]:
    """The mover's hints while there is a route to choose, the nearest target first."""
    seat, question = state.turn.mover, state.question
    choosing = question and question.kind == ("route" if paths else "card")
    if seat is None or not choosing:
        return ()
    wanted = state.hands.wanted(seat)
    seen = {card: cell for cell, card in state.town.known.items() if card in wanted}
    # In the order of the hand, because any other order would tell something.
    reminders = tuple(Note("hint-seen", seat, {"card": card}) for card in wanted if card in seen)
    if level == "seen" or paths is None or not seen:
        return reminders

    def steps_to(card: str, way: Way) -> int:
        if seen[card] in way.ahead:
            return way.ahead.index(seen[card])
        return len(way.ahead) + paths.distance(way.ahead[-1], seen[card])

    ways = [way for way in state.turn.ways if way.ahead]
    nearest = sorted(seen, key=lambda card: min(steps_to(card, way) for way in ways))
    if level == "cell":
        return tuple(Note("hint-cell", seat, {"card": card, "cell": seen[card]}) for card in nearest)
    # A direction at every fork would be as good as the cell.
    if state.turn.chose:
        return reminders
    best = min(ways, key=lambda way: steps_to(nearest[0], way))
    return (Note("hint-direction", seat, {"card": nearest[0], "cell": best.ahead[0]}),)
