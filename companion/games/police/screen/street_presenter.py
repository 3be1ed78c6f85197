"""The streets on the screen, for the rulebook's game and the missions: cars, routes and roadblocks."""

from collections.abc import Iterator
from typing import cast

from companion.art.icons import icon, pin
from companion.art.palette import LEAF, WHITE
from companion.art.scene import Mark, Scene, Sprite, Trail
from companion.engine.events import Event, Note
from companion.games.inputs import Input, Put
from companion.games.police.art.grounds import in_building, in_depot
from companion.games.police.rules.view import ROADBLOCK, StreetView
from companion.games.presenter import Presenter
from companion.games.snapshot import NewsItem

_JOURNEYS = ("drove", "stopped-short", "reversed", "sent", "sent-behind", "placed", "fred-found")


class StreetPresenter(Presenter):
    @property
    def streets(self) -> StreetView:
        return cast(StreetView, self.turn.view)

    def journey(self) -> NewsItem | None:
        """The latest news of a piece that went somewhere."""
        return self.latest(*_JOURNEYS)

    def warnings(self) -> list[Note]:
        return [note for note in super().warnings() if note.kind != "may-go"]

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
        view, goals = self.streets, self.cells_on_offer()
        trails = [Trail(route.cells) for route in view.routes.values()] if goals else []
        marks = [Mark(cell) for cell in goals]
        focus = [*goals, *(cell for trail in trails for cell in trail.cells)]
        lit = frozenset(focus)
        journey = self.journey()
        if not goals and journey and journey.note.details.get("cell"):
            way = route_of(journey.note)
            trails += [Trail(way, WHITE)] if way else []
            marks.append(Mark(str(journey.note.details["cell"]), LEAF))
            focus += [*way, str(journey.note.details["cell"])]
        hinted = [way for hint in self.turn.hints if (way := route_of(hint))]
        trails += [Trail(way, LEAF) for way in hinted]
        bulbs = [Sprite(icon("light-bulb"), way[-1], 0.9) for way in hinted]
        car = view.cars[view.mover] if view.mover is not None else None
        focus += [car] if car and focus else []
        return self.with_warnings(Scene((), trails, marks, [*self.pieces(), *bulbs], focus, lit))

    def pieces(self) -> Iterator[Sprite]:
        view, players, practised = self.streets, self.setup.players, self.snapshot.camera.lying
        roadblock = self.piece(ROADBLOCK, "construction")
        if (board := self.setup.edition.board) is None:
            return
        for depot, count in view.depots.items():
            yield from in_depot(board, depot, roadblock, count, 0.7)
        if view.fred:
            yield in_building(board, view.fred, self.piece("fred", "detective"), 1.8)
        layout = dict.fromkeys(view.roadblocks, ROADBLOCK)
        layout |= {car: f"car-{player.token}" for car, player in zip(view.cars, players, strict=True) if car}
        mover = "" if view.mover is None else f"car-{players[view.mover].token}"
        lying = layout if practised is None else practised
        for cell, thing in sorted(lying.items(), key=lambda item: item[1] == mover):
            if thing == ROADBLOCK:
                yield Sprite(roadblock, cell, 1.1)
            else:
                yield Sprite(
                    pin(thing.removeprefix("car-")), cell, 1.9 if thing == mover else 1.5, pinned=True
                )


def route_of(note: Note) -> list[str]:
    return str(note.details["route"]).split(",") if note.details.get("route") else []
