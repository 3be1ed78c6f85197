"""Trying to arrest Fred at a door: the player calls a number, and must then roll it."""

from companion.engine.events import DIE, ROLL, Event
from companion.games.police.rules import driving, fred
from companion.games.police.rules.clues import DECKS
from companion.games.police.rules.state import Fixtures, State, changed

DRIVE = Event("drive")


def call(fixed: Fixtures, state: State, number: int) -> State:
    if state.stage != "arrest":
        if state.door != state.clues.hideout.name:
            return state.tell("nobody-here", cell=state.car).await_end()
        state = state._replace(stage="arrest", spare_rolls=2 if "three-calls" in fixed.house_rules else 0)
    return state._replace(call=number).tell("called", number=number).ask(ROLL, DIE, state.car)


def roll(fixed: Fixtures, state: State, die: int) -> State:
    rolls = changed(state.arrest_rolls, state.seat, state.arrest_rolls[state.seat] + 1)
    state = state._replace(die=die, arrest_rolls=rolls).tell("rolled", die=die)
    if die in (state.call, *state.also_called):
        won = state._replace(winner=state.seat, question=None)
        shown = state.clues.turned_up(*DECKS)._replace(informed=state.playing)
        return won._replace(clues=shown).tell("arrested", hideout=state.door, cell=state.car)
    if not (state.spare_rolls and _fred_tires(fixed)):
        state = state.tell("missed", die=die)
    if "watching-counts" in fixed.house_rules:
        state = fred.learn(fixed, state, state.clues.turned_up(*DECKS))
    if state.spare_rolls:
        return _try_again(fixed, state, state.spare_rolls)
    if held := state.backups[state.seat]:
        return state.ask("backup", (*(Event("backup", card) for card in dict.fromkeys(held)), DRIVE))
    return drive_off(fixed, state)


def play_backup(fixed: Fixtures, state: State, card: str) -> State:
    held = list(state.backups[state.seat])
    held.remove(card)
    played = state._replace(
        backups=changed(state.backups, state.seat, tuple(held)), deck=state.deck.put_under(card)
    )
    return _try_again(fixed, played.tell("backup", card=card), int(fixed.cards[card].value))


def _fred_tires(fixed: Fixtures) -> bool:
    """Whether the house rules make each missed number count for the later rolls of an arrest."""
    return "three-calls" in fixed.house_rules and "fresh-calls" not in fixed.house_rules


def _try_again(fixed: Fixtures, state: State, rolls: int) -> State:
    """Give one more roll. If Fred tires, the number just missed counts too. Otherwise a new one is called."""
    state = state._replace(spare_rolls=rolls - 1)
    if not _fred_tires(fixed):
        return state._replace(call=None).ask("call", driving.CALLS, state.car)
    also = (*state.also_called, state.die or 0)
    state = state._replace(also_called=also).tell("tires", die=state.die, numbers=",".join(map(str, also)))
    return state.ask(ROLL, DIE, state.car)


def drive_off(fixed: Fixtures, state: State) -> State:
    return driving.ask_move(fixed, state._replace(call=None))
