"""Teaching what else the overhead camera meets on the board: whatever can lie on a cell."""

from collections.abc import Callable
from functools import partial
from typing import Any

from companion.art.palette import LEAF, PAPER, SUN
from companion.practice.practice_box_table import PracticeBoxTable
from companion.ui.screen import Context
from companion.ui.widgets.art import Art
from companion.ui.widgets.buttons import Button
from companion.ui.widgets.layout import Plate, Tiles, sized
from companion.ui.widgets.text import Text
from companion.ui.workshop import routes
from companion.ui.workshop.camera import CameraScreen
from companion.ui.workshop.parts import beside, photo_or, wide
from companion.ui.workshop.screen import WorkshopScreen
from companion.ui.workshop.viewer import Viewer, zoom_buttons
from companion.words import N_, _
from companion.workshop.pieces import seen_flat, teach_piece
from companion.workshop.tracing import Point
from hardware.frames import Image


class PiecesPhotoScreen(CameraScreen):
    name = "pieces-photo"
    picture = "puzzle-piece"
    _lost = False

    def title(self) -> str:
        return _(self.game.teaching.pieces)

    def panel(self) -> list[Any]:
        words = _(self.game.teaching.lay_out)
        if self._lost:
            words = _("I cannot find the board. It must all be in the picture, and not shine.")
        picture = sized(Art("warning" if self._lost else self.picture), height=90)
        return [Plate(picture, Text(words, 20), vertical=True, colour=SUN if self._lost else PAPER)]

    def arrange(self, practice: PracticeBoxTable) -> None:
        practice.lay_board(pieces=True)

    def take(self, frame: Image) -> None:
        self.workshop.wait_for(partial(seen_flat, self.own, frame), self._flattened)

    def _flattened(self, seen: Image | None) -> None:
        self._lost = seen is None
        if seen is None:
            self.refresh()
        else:
            self.navigator.swap(routes.Pieces(self.workshop, self.own, seen))


class _TapView(Viewer):
    def __init__(self, image: Image, extent: Point, on_tap: Callable[[Point], object]) -> None:
        super().__init__(image, extent)
        self._on_tap = on_tap

    def tapped(self, point: Point) -> None:
        self._on_tap(point)


class PiecesScreen(WorkshopScreen):
    name = "pieces"

    def __init__(self, context: Context, route: routes.Pieces) -> None:
        super().__init__(context, route)
        board = self.own.board
        assert board
        self._things = list(self.own.stock.things)
        self._seen, self.view = route.seen, _TapView(route.seen, (board.width, board.height), self._cut)
        self._missed = False
        self.wanted: str | None = self._next_untaught("") or self._things[0]

    def build(self) -> list[Any]:
        ask = self.game.teaching.things.get(self.wanted or "", N_("Touch the piece that is ticked below."))
        words = _(ask) if self.wanted else _("Done. To teach one again, touch it below.")
        if self._missed:
            words = _("I see nothing new there. Try again, or put it on a space of another colour.")
        controls = (
            Plate(Text(words, 20), colour=SUN if self._missed else PAPER),
            sized(Tiles([self._tile(thing) for thing in self._things], gap=6), height=128),
            wide("done", self.navigator.back, "yes", _("Finished"), colour=LEAF),
        )
        return [
            self.heading("puzzle-piece", _(self.game.teaching.pieces), *zoom_buttons(self.view)),
            beside(self.view, *controls),
        ]

    def _tile(self, thing: str) -> Button:
        own = self.own
        tile = Button(thing, partial(self._want, thing), chosen=thing == self.wanted, pad=6)
        photo = own.picture(own.edition.things.get(thing, ""))
        picture = photo_or(photo, own.stock.things[thing].picture)
        picture.opacity = 0.4 if photo is None else 1
        tile.hold(picture)
        return tile

    def _want(self, thing: str | None, missed: bool = False) -> None:
        self.wanted, self._missed = thing, missed
        self.refresh_if_in_view()

    def _next_untaught(self, after: str) -> str | None:
        later = self._things[self._things.index(after) + 1 :] if after else self._things
        return next((thing for thing in later if thing not in self.own.edition.things), None)

    def _cut(self, point: Point) -> None:
        def done(found: bool) -> None:
            self._want(self._next_untaught(thing) if found else thing, not found)

        if (thing := self.wanted or "") and self.workshop.jobs.idle:
            self.workshop.run(partial(teach_piece, self.own, self._seen, point, thing), done)
