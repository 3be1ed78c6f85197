"""Where Fred hides: dealing his cards, the informant, clues for all, and his escapes."""

from companion.engine.events import LOOK, Event, Note, Question
from companion.games.police.rules import turns
from companion.games.police.rules.clues import DECKS, Clues
from companion.games.police.rules.state import Fixtures, State

# Offering every card, even those that are out, keeps the earlier hideouts secret.
DEALS = {
    deck: Question(f"deal-{deck}", None, tuple(Event(deck, card) for card in cards))
    for deck, cards in DECKS.items()
}


def deal(fixed: Fixtures, state: State, deck: str, card: str) -> State:
    state = state._replace(clues=state.clues.dealt(deck, card))
    if deck == "kind":
        return state._replace(question=DEALS["colour"])
    if state.to_turn_up is None:
        return turns.go_on_opening(fixed, state.note(Note("opening")))
    state = turn_up(fixed, state._replace(to_turn_up=None), state.to_turn_up)
    return state.await_end() if state.seat in state.playing else turns.next_turn(fixed, state)


def meet_informant(state: State) -> State:
    if state.clues.public:
        return state.tell("informant-silent").await_end()
    return state.tell("informant").ask(LOOK.kind, (LOOK,))


def look(fixed: Fixtures, state: State) -> State:
    return learn(fixed, state.tell("looked"), state.clues.shown_to(state.seat)).await_end()


def turn_up(fixed: Fixtures, state: State, deck: str) -> State:
    if deck in state.clues.face_up:
        return state.note(Note("old-clue"))
    told = state.note(Note("clue", None, {"clue": getattr(state.clues.hideout, deck)}))
    return learn(fixed, told, state.clues.turned_up(deck))


def learn(fixed: Fixtures, state: State, clues: Clues) -> State:
    """Update who knows what. Once everyone knows the hideout, Fred's figure is put on it."""
    if state.clues.public or not (clues.public or clues.informed == state.playing):
        return state._replace(clues=clues)
    hideout = clues.hideout.name
    door = fixed.city.door(hideout) if fixed.city else None
    found = Note("fred-found", None, {"hideout": hideout, "cell": door})
    return state._replace(clues=clues.turned_up(*DECKS)._replace(informed=state.playing)).note(found)


def has_moved(fixed: Fixtures, state: State, deck: str) -> State:
    """Obey the radio card "Fred has moved"."""
    if state.clues.only_turns_up(deck, "second-clue" in fixed.house_rules):
        return turn_up(fixed, state, deck).await_end()
    if "fred-stays" in fixed.house_rules:
        return turn_up(fixed, state.note(Note("false-alarm")), deck).await_end()
    if not state.clues.escapes:
        return state.note(Note("fred-stays")).await_end()
    fled = state._replace(clues=state.clues.discarded(), to_turn_up=deck, question=DEALS["kind"])
    return fled.note(Note("fred-moved"))
