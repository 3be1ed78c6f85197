"""Turns the cars and roadblocks that the overhead camera sees into moves, and into remarks."""

from collections.abc import Mapping
from typing import cast

from companion.engine.events import ROLL, Event, Note, Question
from companion.engine.rules import Setup
from companion.games.inputs import BoardSeen
from companion.games.parts import Follower, Reaction
from companion.games.police.rules.arrest import DRIVE
from companion.games.police.rules.city import City, city_of
from companion.games.police.rules.refusals import why_not_block
from companion.games.police.rules.roadblocks import BLOCK
from companion.games.police.rules.view import ROADBLOCK, StreetView
from companion.games.police.table.tabletop import car_of, layout

_EMPTY, _FRED = "empty", "fred"


class PoliceFollower(Follower):
    def __init__(self, setup: Setup) -> None:
        self._players = setup.players
        self._city = city_of(setup.edition.board) if setup.edition.board else None
        self._seen: dict[str, str] = {}
        self._expected: dict[str, str] = {}
        self._left_behind: dict[str, str] = {}
        """Pieces that a radio order, a tap or an undo has moved in the game but not yet on the table."""

    def see(self, board: BoardSeen, view: StreetView) -> Reaction:
        self._seen = {square: thing for square, thing in board.cells.items() if thing and thing != _FRED}
        return self._react(view, pressed=False)

    def pieces(self, view: StreetView) -> tuple[Mapping[str, str], str | None]:
        question, fred = view.question, {view.fred: _FRED} if view.fred else {}
        placing = question and (question.kind == "place" or BLOCK in question.answers)
        return fred | layout(self._players, view), ROADBLOCK if placing else None

    def finish(self, view: StreetView) -> Reaction:
        return self._react(view, pressed=True)

    def reset(self) -> None:
        self._left_behind |= {square: thing for square, thing in self._seen.items() if thing != _EMPTY}

    def _react(self, view: StreetView, pressed: bool) -> Reaction:
        question, city = view.question, self._city
        if question is None:
            return Reaction()
        if city is None:
            return Reaction(ask=pressed)
        self._expect(layout(self._players, view))
        if question.kind in ("move", "send"):
            return self._follow_car(city, view, question, pressed)
        if question.kind == "backup" and self._pushed_to(question) is not None:
            return Reaction(DRIVE)
        if event := self._instead_of_rolling(city, view, question):
            return Reaction(event)
        return Reaction(remarks=self._out_of_place(city, view, question))

    def _expect(self, expected: dict[str, str]) -> None:
        self._left_behind = {
            square: thing
            for square, thing in (*self._left_behind.items(), *self._expected.items())
            if expected.get(square) != thing and self._seen.get(square, thing) == thing
        }
        self._expected = expected

    def _where(self, thing: str) -> list[str]:
        return [square for square, seen in self._seen.items() if seen == thing]

    def _is_new(self, square: str) -> bool:
        """Whether the piece seen on a square has just been put there, and was neither expected nor left
        behind.
        """
        return self._seen[square] not in (self._expected.get(square), self._left_behind.get(square))

    def _pushed_to(self, question: Question) -> str | None:
        """The square to which the asked player has just moved their car."""
        found = self._where(car_of(self._players[cast(int, question.seat)]))
        return found[0] if len(found) == 1 and self._is_new(found[0]) else None

    def _follow_car(self, city: City, view: StreetView, question: Question, pressed: bool) -> Reaction:
        seat = cast(int, question.seat)
        others = self._out_of_place(city, view, question, moving=seat)
        found = self._where(car_of(self._players[seat]))
        if len(found) != 1:
            return Reaction(remarks=others, ask=pressed)
        square, start = found[0], str(view.cars[seat])
        # A child who counts aloud sets the car down on each square, so only End turn settles one on the way.
        unsettled = not self._is_new(square) or square in self._on_the_way(city, view, start)
        if unsettled and not pressed:
            behind = square in self._left_behind and square != start
            return Reaction(
                remarks=(Note("car-astray", seat, {"cell": start}), *others) if behind else others
            )
        if Event(question.kind, square) in question.answers:
            return Reaction(Event(question.kind, square), others)
        if question.kind == "send":
            reason = "not-sent-there"
        else:
            reason = city.why_not(start, view.die or 0, square, *self._obstacles(view, start))
        legal = [str(answer.value) for answer in question.answers]
        nearest = next(iter(city.nearest(square, legal)), legal[0])
        may_go = Note("may-go", seat, {"cell": nearest, "cells": ",".join(legal)})
        return Reaction(remarks=(Note(reason, seat, {"cell": square}), may_go, *others))

    def _instead_of_rolling(self, city: City, view: StreetView, question: Question) -> Event | None:
        if question.kind not in (ROLL, "place"):
            return None
        if (reverse := Event("reverse", self._pushed_to(question))) in question.answers:
            return reverse
        placed = [square for square in self._where(ROADBLOCK) if self._is_new(square)]
        if len(placed) != 1 or placed[0] not in city.blockable or placed[0] in self._expected:
            return None
        # A roadblock that is gone from its square was pushed along, not placed from the hand.
        if any(self._seen.get(square) == _EMPTY for square in view.roadblocks):
            return None
        return next(
            (event for event in (BLOCK, Event("place", placed[0])) if event in question.answers), None
        )

    def _out_of_place(
        self, city: City, view: StreetView, question: Question, moving: int | None = None
    ) -> tuple[Note, ...]:
        remarks = []
        for seat in view.playing:
            car, square = car_of(self._players[seat]), str(view.cars[seat])
            seen_there = self._seen.get(square)
            if seat == moving or seen_there == car:
                continue
            if self._where(car) or seen_there:
                early = seat == question.seat and question.kind == ROLL and view.stage == "drive"
                moved_early = early and any(map(self._is_new, self._where(car)))
                remarks.append(Note("roll-first" if moved_early else "car-astray", seat, {"cell": square}))
        in_play = {_EMPTY, *self._expected.values()} - {ROADBLOCK}
        placing = question.kind == "place" or BLOCK in question.answers
        for square, thing in self._seen.items():
            if self._expected.get(square) == ROADBLOCK and thing != ROADBLOCK:
                remarks.append(Note("roadblock-missing", None, {"cell": square}))
            elif thing == ROADBLOCK and square not in view.roadblocks and not view.depots.get(square):
                refused = (
                    placing and self._is_new(square) and (square not in city.blockable or square in view.cars)
                )
                reason = why_not_block(city, square, view.roadblocks) if refused else "roadblock-extra"
                remarks.append(Note(reason, question.seat if refused else None, {"cell": square}))
            elif thing != ROADBLOCK and thing not in in_play:
                remarks.append(Note("car-extra", None, {"cell": square}))
        return tuple(remarks)

    def _obstacles(self, view: StreetView, start: str) -> tuple[list[str], tuple[str, ...]]:
        """The squares that a car may pass but not stop on, and those that it cannot pass."""
        return [car for car in view.cars if car and car != start], view.roadblocks

    def _on_the_way(self, city: City, view: StreetView, start: str) -> set[str]:
        """The squares that some route passes before it stops."""
        if not view.routes:
            return set()
        cars, roadblocks = self._obstacles(view, start)
        passed: set[str] = set()
        for trail in city.trails(start, view.die or 0, cars, roadblocks):
            passed.update([square for square in trail if square not in cars][:-1])
        return passed
