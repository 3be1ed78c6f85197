"""Follows a thieves game from above. The cards that get turned show which route the player took.

A card counts as soon as its face is seen, however briefly, and is kept until the rules ask for it. The pawn
is only used where the cards leave the route open. A hidden cell changes nothing.
"""

from collections.abc import Iterator, Mapping
from itertools import takewhile
from typing import NamedTuple

from companion.engine.events import END, ROLL, Event, Note
from companion.engine.rules import Setup
from companion.games.inputs import BoardSeen, CardHandled
from companion.games.parts import Follower, Reaction
from companion.games.thieves.rules.contents import card_cells
from companion.games.thieves.rules.routes import cards_on
from companion.games.thieves.rules.view import DOWN, EMPTY, PAWN, SHIFT, STOP, Cells, View
from companion.games.thieves.table.pawns import PawnWatch

BARE = EMPTY.kind


class TurnedCard(NamedTuple):
    """A card whose face was seen. `order` tells which of two cards was seen first."""

    card: str
    order: int


class RouteFollower(Follower):
    def __init__(self, setup: Setup) -> None:
        self._faces = setup.edition.cards
        self._cells = card_cells(setup.edition)
        self._order = 0
        self._view: View | None = None
        self._now: Mapping[str, str | None] = {}
        self._last: dict[str, str] = {}
        """Each cell as it was when it could last be seen."""
        self._held_a_card: set[str] = set()
        self._waiting: dict[str, TurnedCard] = {}
        """The cards turned in this turn that have not been played as events yet."""
        self._taken_back: set[str] = set()
        """The cells that were face up at an undo. They count again once they are turned again."""
        self._unseen: set[str] = set()
        self._shifts: list[Cells] = []
        self._pawn = PawnWatch(setup.edition.board) if setup.edition.board else None
        self._hurried = False
        """True where End turn came too early, until the game moves on."""

    def see(self, board: BoardSeen, view: View) -> Reaction:
        self._catch_up(view)
        self._note_cells(board.cells, view)
        if self._pawn:
            self._pawn.see(board.standing, view.mover, view.die is not None)
        return self._react(view)

    def notice(self, handled: CardHandled, view: View) -> None:
        self._catch_up(view)
        kind, cell, what = handled
        self._order += 1
        if kind == "turned":
            self._note(cell, what, view)
        elif kind == "unseen":
            self._unseen.add(cell)
        elif kind == "returned":
            self._note(cell, DOWN, view)
        elif cell not in view.emptied:
            self._shifts.append((cell, what))

    def finish(self, view: View) -> Reaction:
        self._catch_up(view)
        self._hurried = view.question is not None and view.question.kind in ("route", "card")
        return self._react(view)

    def reset(self) -> None:
        self._waiting.clear()
        self._unseen.clear()
        self._taken_back = {cell for cell, thing in self._last.items() if thing in self._faces}
        self._hurried = False

    def _catch_up(self, view: View) -> None:
        """Drop whatever is out of date now that the game has reached this view."""
        if view == self._view:
            return
        if self._view is None or view.turns != self._view.turns:
            self._waiting.clear()
            self._unseen.clear()
        self._shifts = [
            (old, new) for old, new in self._shifts if new in view.emptied and old not in view.emptied
        ]
        self._view, self._hurried = view, False
        to_come = {cell for cards in _cards_to_come(view) for cell in cards}
        self._waiting = {
            cell: sighting
            for cell, sighting in self._waiting.items()
            if cell in to_come or (self._last[cell] in self._faces and not _dealt_with(cell, view))
        }

    def _note_cells(self, cells: Mapping[str, str | None], view: View) -> None:
        self._order += 1
        self._now = dict(cells)
        for cell in self._cells:
            thing = cells.get(cell)
            if thing is not None and thing != self._last.get(cell):
                self._note(cell, thing, view)

    def _note(self, cell: str, thing: str, view: View) -> None:
        """Remember what was seen on a cell. A card's face goes into `_waiting`."""
        self._last[cell] = thing
        self._taken_back.discard(cell)
        if thing != BARE:
            self._held_a_card.add(cell)
        if thing in self._faces:
            self._unseen.discard(cell)
        if thing in self._faces and not _dealt_with(cell, view):
            self._waiting[cell] = TurnedCard(thing, self._order)
        elif view.die is None:
            self._waiting.pop(cell, None)

    def _face_up(self) -> dict[str, str]:
        """Only those in sight: a card that was last seen face up may since have been turned back."""
        return {cell: thing for cell, thing in self._now.items() if thing and thing in self._faces}

    def _shown(self) -> dict[str, str]:
        """The cards turned in this turn, and those that lie face up from an earlier one."""
        lying = {cell: card for cell, card in self._face_up().items() if cell not in self._taken_back}
        return lying | {cell: sighting.card for cell, sighting in self._waiting.items()}

    def _never_dealt(self, cell: str, view: View) -> bool:
        return view.spare > 0 and cell not in self._held_a_card and cell not in view.emptied

    def _react(self, view: View) -> Reaction:
        """The next event, if there is one, and the remarks about what is out of place."""
        if view.question is None:
            return Reaction()
        event = (
            self._move_event(view)
            if view.question.kind in ("route", "card")
            else self._event_between_moves(view)
        )
        remarks = dict(self._about_the_cards(view))
        if event is None:
            remarks.update(self._about_the_route(view))
            wanted = {cell for cards in _cards_to_come(view) for cell in cards}
            if unseen := sorted(self._unseen & wanted):
                remarks = {unseen[0]: "show-it"}
        ask = False
        if self._hurried and event is None:
            firsts = {cards[0] if cards else None for cards in _cards_to_come(view)}
            # Ask for a touch, unless every card that could come next is plainly still face down.
            ask = any(cell is None or cell in self._waiting or self._now.get(cell) != DOWN for cell in firsts)
            if not ask and not {"skipped", "show-it"} & set(remarks.values()):
                awaited = firsts.pop() if len(firsts) == 1 else None
                remarks[awaited] = "skipped" if awaited else "keep-going"
        notes = (Note(kind, view.mover, {"cell": cell} if cell else {}) for cell, kind in remarks.items())
        likely = (Event("route", tail) for tail in self._to_the_pawn(view) if tail and not view.to_turn)
        return Reaction(event, tuple(notes), ask, tuple(likely))

    def _event_between_moves(self, view: View) -> Event | None:
        """Between two moves: the event for a card that was shifted, or for where the pawn stopped."""
        if view.question is None or view.question.kind not in (ROLL, END.kind):
            return None
        if self._shifts:
            return Event(SHIFT, self._shifts[0])
        places = view.places[view.mover or 0] if view.question.kind == END.kind else ()
        goal = self._pawn.goal(places) if self._pawn and len(places) > 1 else None
        return Event(PAWN, goal) if goal else None

    def _to_the_pawn(self, view: View) -> list[Cells]:
        """The rest of each possible route that ends where the mover has set their pawn."""
        ends = {tail: (view.route + tail)[-1] for tail in view.ahead if view.route + tail}
        goal = self._pawn and self._pawn.goal(ends.values())
        return [tail for tail, end in ends.items() if end == goal]

    def _move_event(self, view: View) -> Event | None:
        """During a move: the event for the next card, or for the part of the route that leads to it."""
        for cell in self._cells if view.spare else ():
            if self._now.get(cell) == BARE and self._never_dealt(cell, view):
                return Event(EMPTY.kind, cell)
        if view.to_turn:
            card = self._shown().get(view.to_turn[0])
            return Event("card", card) if card else None
        if reached := self._next_cards(view):
            return Event("reach", reached[0] if len(reached) == 1 else reached)
        tails = self._to_the_pawn(view)
        turned = any(cell in self._waiting for cards in _cards_to_come(view) for cell in cards)
        bare = [tail for tail in tails if not cards_on(tail, view.emptied)]
        if bare and not turned and (self._hurried or bare == tails):
            return Event("route", bare[0]) if bare[0] else STOP
        return STOP if self._hurried and self._can_stop(view) else None

    def _next_cards(self, view: View) -> Cells:
        """The next cell of the route that best explains the turned cards.

        If a whole loop was turned at once and its direction is unknown, it gives all the loop's cells.
        """
        runs = self._best_runs(view)
        if len({run[0] for run in runs}) == 1:
            return runs[0][:1]
        if len({frozenset(run) for run in runs}) != 1 or _is_in_doubt(view):
            return ()
        # Objects can be taken in any order, but a police card changes what the later ones mean.
        shown = self._shown()
        return () if any(self._faces[shown[cell]].effect for cell in runs[0]) else runs[0]

    def _best_runs(self, view: View) -> list[Cells]:
        """The turned cards with which each of the likeliest routes begins."""
        shown, to_come = self._shown(), _cards_to_come(view)
        ranks: dict[Cells, tuple[int, int, bool]] = {}
        pointed = [cards_on(tail, view.emptied) for tail in self._to_the_pawn(view)]
        for cards in filter(None, to_come):
            run = tuple(takewhile(shown.__contains__, cards))
            orders = [self._waiting[cell].order for cell in run if cell in self._waiting]
            # A card left face up from an earlier turn only counts if nothing else can end the turn.
            if orders or (self._hurried and len(run) == len(cards) and () not in to_come):
                rank = (len(orders), -orders[0] if orders else 0, cards in pointed)
                ranks[run] = max(rank, ranks.get(run, rank))
        return [run for run, rank in ranks.items() if rank == max(ranks.values())]

    def _can_stop(self, view: View) -> bool:
        """Whether the move can end here. The pawn's cell may stay in doubt for one turn, but not for two."""
        if any(cell in self._waiting for cards in _cards_to_come(view) for cell in cards):
            return False
        ends = {tail[-1:] for tail in view.ahead if not cards_on(tail, view.emptied)}
        return len(ends) == 1 or (len(ends) > 1 and not _is_in_doubt(view))

    def _about_the_route(self, view: View) -> Iterator[tuple[str, str]]:
        """Remarks about cards that were turned but cannot count, either yet or at all."""
        shown, to_come = self._shown(), _cards_to_come(view)
        for cell in self._waiting:
            gaps = [
                [before for before in cards[: cards.index(cell)] if before not in shown]
                for cards in to_come
                if cell in cards
            ]
            if view.die is None:
                yield cell, "not-yet" if view.mover is not None else "face-up"
            elif not gaps:
                yield cell, "too-many" if () in to_come else "off-route"
            # While a hand hides the earlier card and this one is face up, it may be turning both.
            elif (gap := min(gaps, key=len)) and DOWN in (self._now.get(gap[0]), self._last[cell]):
                yield gap[0], "skipped"

    def _about_the_cards(self, view: View) -> Iterator[tuple[str | None, str]]:
        """Remarks about cells that do not look as they should."""
        for cell in self._cells:
            thing = self._now.get(cell)
            if thing is None or any(cell in shift for shift in self._shifts):
                continue
            if cell in view.emptied:
                if thing == DOWN or (thing != BARE and cell not in view.route):
                    yield cell, "take-it"
            elif thing == BARE:
                if not self._never_dealt(cell, view) and cell not in self._waiting:
                    yield cell, "not-yours" if _dealt_with(cell, view) else "put-back"
            elif thing != DOWN and cell not in view.route and cell not in self._waiting:
                yield cell, "face-up"


def _cards_to_come(view: View) -> list[Cells]:
    """The cells whose cards are still to be turned, for each way in which the route can go on."""
    return [view.to_turn + cards_on(tail, view.emptied) for tail in view.ahead]


def _is_in_doubt(view: View) -> bool:
    """Whether the mover's pawn could be on several cells. The first turn, from any corner, does not count."""
    places = () if view.mover is None else view.places[view.mover]
    return len(places) > 1 and view.turns > len(view.places)


def _dealt_with(cell: str, view: View) -> bool:
    """Whether the rules need no card from this cell: it is emptied, or was already played in this move."""
    return cell in view.emptied or (cell in view.route and cell not in view.to_turn)
