"""Allo! Police? on the screen."""

from collections.abc import Iterator, Mapping, Sequence
from typing import ClassVar, cast

from companion.art.icons import badge, counted, die_face, icon
from companion.art.palette import LEAF, WHITE
from companion.art.picture import Picture
from companion.art.scene import Mark, Scene, Sprite, Trail
from companion.engine.events import END, LOOK, Event, Note
from companion.engine.rules import View
from companion.games.inputs import Input, Put
from companion.games.police.view import ROADBLOCK, Hideout, PoliceView
from companion.games.presenter import Display, Presenter
from companion.games.snapshot import Line
from companion.speech.effects import Effect, Tone

_JOURNEYS = ("drove", "stopped-short", "reversed", "sent", "sent-behind", "placed", "fred-found")


class PolicePresenter(Presenter):
    sounds: ClassVar[Mapping[str, Effect]] = {
        "called": "siren",
        "fred-found": "siren",
        "radio": (Tone(0, 0.07, 1400, decay=0.5), Tone(0.1, 0.07, 1400, decay=0.5), Tone(0.2, 0.12, 1870)),
        "missed": "oops",
        "nobody-here": "oops",
        "took": "card",
        "placed": "card",
    }
    readings = ("radio",)
    unspoken = ("looked-again",)

    @property
    def view(self) -> PoliceView:
        return cast(PoliceView, self.turn.view)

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

    def line_picture(self, line: Line, story: Note | None = None) -> Picture:
        hideout = story and self.art.pieces.get(f"hideout-{story.details.get('hideout')}")
        return hideout.picture if hideout and not line.card else super().line_picture(line)

    def looker(self) -> int | None:
        """The pad stays until the turn ends, so that a child can look twice."""
        question = self.turn.question
        if question is None or question.seat is None or self.setup.players[question.seat].bot:
            return None
        rereading = question.kind == END.kind and self.latest("looked")
        return question.seat if question.kind == LOOK.kind or rereading else None

    def second_look(self, seat: int) -> Note | None:
        may_look = seat in self.view.informed and not self.setup.players[seat].bot
        return Note("looked-again", seat) if may_look else None

    def secret(self, view: View, again: bool) -> Sequence[Picture | Scene]:
        ways = [_route(hint) for hint in view.hints if again and hint.kind == "hint-secret-route"]
        maps = [Scene(trails=[Trail(way)], marks=[Mark(way[-1])], focus=way) for way in ways if way]
        return [*self._clues(cast(PoliceView, view).hideout), *maps]

    def warnings(self) -> list[Note]:
        return [note for note in super().warnings() if note.kind != "may-go"]

    def answer_picture(self, answer: Event) -> Picture | None:
        if answer.kind == "call":
            return die_face(cast(int, answer.value))
        # A lone card needs no telling apart, and what it is worth shows larger without it.
        if answer.kind == "backup" and len(set(self.view.backups[self.view.mover or 0])) == 1:
            rolls = self.setup.edition.cards[str(answer.value)].value
            return counted(icon("woman-police-officer"), int(rolls))
        clue = self.art.pieces.get(f"{answer.kind.removeprefix('door-')}-{answer.value}")
        return clue.picture if clue else super().answer_picture(answer)

    def touch_cell(self, cell: str) -> Input | None:
        question = self.turn.question
        if question is None or question.seat is None or self.turn.bot_is_due:
            return None
        reverse, answer = Event("reverse", cell), Event(question.kind, cell)
        if not self.turn.wants_cell and reverse not in question.answers:
            return None
        if not self.handling:
            return self.choose(reverse if reverse in question.answers else answer)
        if cell in (self.snapshot.camera.lying or ()) and answer not in question.answers:
            return self.choose(answer)  # nothing fits there, and the rules say why
        if question.kind == "place":
            return Put(ROADBLOCK, cell, unique=False)
        return Put(f"car-{self.setup.players[question.seat].token}", cell)

    def scene(self) -> Scene:
        view, goals = self.view, self.cells_on_offer()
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
        focus += [car] if car and focus else []
        return self.with_warnings(Scene((), trails, marks, [*self._pieces(), *bulbs], focus, lit))

    def _pieces(self) -> Iterator[Sprite]:
        view, players, practised = self.view, self.setup.players, self.snapshot.camera.lying
        roadblock = self.piece(ROADBLOCK, "construction")
        for depot, count in view.depots.items():
            for stacked in range(count):
                yield Sprite(roadblock, depot, 0.6, (0.45 * stacked - 0.2, -0.7))
        if view.fred:
            yield Sprite(self.piece("fred", "detective"), view.fred, 1.8, (0, -0.6))
        layout = dict.fromkeys(view.roadblocks, ROADBLOCK)
        layout |= {car: f"car-{player.token}" for car, player in zip(view.cars, players, strict=True) if car}
        mover = "" if view.mover is None else f"car-{players[view.mover].token}"
        lying = layout if practised is None else practised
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


def _route(note: Note) -> list[str]:
    return str(note.details["route"]).split(",") if note.details.get("route") else []
