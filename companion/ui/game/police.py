"""Allo! Police? on the screen."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any, ClassVar, cast

from companion.art.icons import badge, counted, die_face, icon
from companion.art.palette import LEAF, WHITE
from companion.art.picture import Picture
from companion.art.scene import Mark, Scene, Sprite, Trail
from companion.engine.events import LOOK, Event, Note
from companion.games.police.view import ROADBLOCK, Hideout, PoliceView
from companion.ui.game import routes as game_routes
from companion.ui.game.presenter import Presenter
from companion.ui.game.secret import SecretPad
from companion.ui.game.stage import Display
from companion.ui.widgets.art import Art
from companion.ui.widgets.layout import weighted
from companion.ui.widgets.map import MapView

_ON_THE_MAP = ("move", "send", "place")
_JOURNEYS = ("drove", "stopped-short", "reversed", "sent", "sent-behind", "placed", "fred-found")


class PolicePresenter(Presenter):
    sounds: ClassVar[Mapping[str, str]] = {
        "called": "police",
        "fred-found": "police",
        "radio": "radio",
        "missed": "oops",
        "nobody-here": "oops",
        "took": "card",
        "placed": "card",
    }
    readings = ("radio",)

    def __init__(self, screen: Any) -> None:
        super().__init__(screen)
        self._pad: tuple[object, SecretPad] | None = None

    @property
    def view(self) -> PoliceView:
        return cast(PoliceView, self.table.view)

    def belongings(self, seat: int) -> list[Picture]:
        view, opening = self.view, self.view.opening[seat]
        # The opening rolls stay up until the first player has rolled, to show why that one starts.
        if view.stage == "opening" or (view.turns == 1 and view.die is None):
            return [die_face(opening)] if opening else []
        signs = ["shushing-face"] if seat in view.informed and not view.hideout.name else []
        signs += ["construction"] * (seat in view.holding)
        signs += ["woman-police-officer"] * min(len(view.backups[seat]), 3 - len(signs))
        return [icon(sign) for sign in signs]

    def display(self) -> Display:
        view, fred = self.view, self.piece("fred", "detective")
        clues = tuple(self._clues(view.hideout))
        if view.card and view.question and view.question.kind != "roll":
            return Display(
                self.die(view.die), self.card(view.card), clues if view.hideout != Hideout() else ()
            )
        if view.stage == "arrest" and view.call:
            return Display(self.die(view.die), small=(fred, icon(f"keycap-{view.call}")))
        rolled = self.latest("rolled") if view.stage == "opening" else None
        return Display(
            self.die(cast(int, rolled.note.details["die"]) if rolled else view.die), small=(fred, *clues)
        )

    def prizes(self) -> list[Picture]:
        hideout = self.piece(f"hideout-{self.view.hideout.name}", "house")
        return [icon("police-car"), self.piece("fred", "detective"), hideout]

    def own_stage(self) -> Any:
        """The secret's pad, which stays until the turn ends, so that a child can look twice."""
        question = self.table.question
        if question is None or question.seat is None or self.table.setup.players[question.seat].bot:
            return None
        seat = question.seat
        if question.kind != LOOK.kind and not (question.kind == "end" and self._is_rereading(seat)):
            self._pad = None
            return None
        key = (self.view.turns, seat)
        if self._pad is None or self._pad[0] != key:
            self._pad = (key, SecretPad(partial(self._reveal, seat), self.screen.changed))
        return self._pad[1]

    @property
    def shows_a_secret(self) -> bool:
        """False as soon as the turn has moved on, which takes the pad away."""
        question = self.table.question
        asked = question and (self.view.turns, question.seat)
        return bool(self._pad and self._pad[1].revealed and self._pad[0] == asked)

    def touch_player(self, seat: int) -> None:
        if seat in self.view.informed and not self.table.setup.players[seat].bot:
            warning = self.screen.announcer.phrasebook.line(Note("looked-again", seat))
            assert warning
            reveal = partial(self._reveal, seat, True)
            self.screen.navigator.open(game_routes.Secret(self.badge(seat), warning, reveal))

    def answer_picture(self, answer: Event) -> Picture | None:
        if answer.kind == "call":
            return die_face(cast(int, answer.value))
        # A lone card needs no telling apart, and what it is worth shows larger without it.
        if answer.kind == "backup" and len(set(self.view.backups[self.view.mover or 0])) == 1:
            rolls = self.table.setup.edition.cards[str(answer.value)].value
            return counted(icon("woman-police-officer"), int(rolls))
        clue = self.session.art.pieces.get(f"{answer.kind.removeprefix('door-')}-{answer.value}")
        return clue.picture if clue else super().answer_picture(answer)

    def touch_cell(self, cell: str) -> None:
        question, practice = self.table.question, self.session.practice
        if question is None or question.seat is None or self.table.bot_is_due:
            return
        reverse = Event("reverse", cell)
        if question.kind not in _ON_THE_MAP and reverse not in question.answers:
            return
        if not (practice and self.handling):
            self.table.tap(reverse if reverse in question.answers else Event(question.kind, cell))
        elif cell in practice.layout and Event(question.kind, cell) not in question.answers:
            self.table.tap(Event(question.kind, cell))  # nothing fits there, and the rules say why
        else:
            car = f"car-{self.table.setup.players[question.seat].token}"
            placing = question.kind == "place"
            practice.put(ROADBLOCK if placing else car, cell, unique=not placing)
            self.screen.show_map()

    def scene(self) -> Scene:
        view, question = self.view, self.table.question
        asked = question if question and not self.table.bot_is_due else None
        goals = (
            [str(a.value) for a in asked.answers if a.value] if asked and asked.kind in _ON_THE_MAP else []
        )
        trails = [Trail(route.cells) for route in view.routes.values()] if goals else []
        marks = [Mark(cell) for cell in goals]
        focus = [*goals, *(cell for trail in trails for cell in trail.cells)]
        lit = frozenset(focus)
        journey = self.latest(*_JOURNEYS)
        if not goals and journey and journey.note.details.get("cell"):
            way = _route(journey.note)
            trails += [Trail(way, WHITE)] if way else []
            marks.append(Mark(str(journey.note.details["cell"]), LEAF))
            focus += [*way, str(journey.note.details["cell"])]
        hinted = [way for hint in view.hints if (way := _route(hint))]
        trails += [Trail(way, LEAF) for way in hinted]
        bulbs = [Sprite(icon("light-bulb"), way[-1], 0.9) for way in hinted]
        car = view.cars[view.mover] if view.mover is not None else None
        focus += [*filter(None, [car]), *self.troubled_cells()] if focus else []
        standing = [*self._pieces(), *bulbs, *self.trouble_signs()]
        return Scene((), trails, [*marks, *self.trouble_marks()], standing, sorted(set(focus)), lit)

    def _pieces(self) -> Iterator[Sprite]:
        view, players, practice = self.view, self.table.setup.players, self.session.practice
        roadblock = self.piece(ROADBLOCK, "construction")
        for depot, count in view.depots.items():
            for stacked in range(count):
                yield Sprite(roadblock, depot, 0.6, (0.45 * stacked - 0.2, -0.7))
        if view.fred:
            yield Sprite(self.piece("fred", "detective"), view.fred, 1.8, (0, -0.6))
        layout = dict.fromkeys(view.roadblocks, ROADBLOCK)
        layout |= {car: f"car-{player.token}" for car, player in zip(view.cars, players, strict=True) if car}
        mover = "" if view.mover is None else f"car-{players[view.mover].token}"
        lying = practice.layout if practice else layout
        for cell, thing in sorted(lying.items(), key=lambda item: item[1] == mover):
            if thing == ROADBLOCK:
                yield Sprite(roadblock, cell, 1.1)
            else:
                yield Sprite(badge(thing.removeprefix("car-")), cell, 1.55 if thing == mover else 1.25)

    def _clues(self, hideout: Hideout) -> list[Picture]:
        return [
            self.piece(f"{deck}-{clue}", "house") if clue else icon("white-question-mark")
            for deck, clue in hideout._asdict().items()
        ]

    def _is_rereading(self, seat: int) -> bool:
        return (
            self._pad is not None and self._pad[0] == (self.view.turns, seat) and seat in self.view.informed
        )

    def _reveal(self, seat: int, again: bool = False) -> list[Any]:
        """Nothing shows unless the rules took the look, which puts it in the log."""
        question, logged = self.table.question, len(self.table)
        first = question is not None and question.kind == LOOK.kind and question.seat == seat
        self.table.tap(LOOK if first else Event(LOOK.kind, seat))
        if len(self.table) == logged:
            return []
        view = cast(PoliceView, self.table.secret_view(seat))
        shown: list[Any] = [Art(picture) for picture in self._clues(view.hideout)]
        board, picture = self.table.setup.edition.board, self.session.art.board
        for hint in view.hints:
            if again and hint.kind == "hint-secret-route" and board and picture and (way := _route(hint)):
                shown.append(weighted(MapView(board, picture), 1.3))
                shown[-1].show(Scene(trails=[Trail(way)], marks=[Mark(way[-1])], focus=way))
        return shown


def _route(note: Note) -> list[str]:
    return str(note.details["route"]).split(",") if note.details.get("route") else []


PRESENTER = PolicePresenter
