"""Teaching what else the overhead camera meets on the board: the card back, the cars and a roadblock."""

from collections.abc import Callable
from functools import partial
from typing import Any

from companion.art.palette import LEAF, PAPER, SUN
from companion.practice.practice_box_table import ForeignTable
from companion.ui.widgets.art import Art
from companion.ui.widgets.buttons import Button
from companion.ui.widgets.layout import Plate, Tiles, sized
from companion.ui.widgets.text import Text
from companion.ui.workshop.bench import Bench, BenchScreen
from companion.ui.workshop.camera import CameraScreen
from companion.ui.workshop.parts import beside, photo_or, wide
from companion.ui.workshop.viewer import Viewer, zoom_buttons
from companion.words import N_, _
from companion.workshop.box import OwnBox
from companion.workshop.pieces import seen_flat, teach_piece
from companion.workshop.tracing import Point
from hardware.frames import Image

_ASKS = {
    "down": N_("Tap the card that lies face down."),
    "roadblock": N_("Tap the roadblock."),
    "car-red": N_("Tap the red car."),
    "car-blue": N_("Tap the blue car."),
    "car-green": N_("Tap the green car."),
    "car-yellow": N_("Tap the yellow car."),
    "car-pink": N_("Tap the pink car."),
    "car-black": N_("Tap the black car."),
}


def things_of(box: OwnBox) -> list[str]:
    return list(box.stock.things)


def _title(box: OwnBox) -> str:
    return _("The pieces") if len(things_of(box)) > 1 else _("The card back")


class PiecesPhotoScreen(CameraScreen):
    name = "pieces-photo"
    picture = "puzzle-piece"
    _lost = False

    def title(self) -> str:
        return _title(self.box)

    def panel(self) -> list[Any]:
        words = _("Put the cars and one roadblock on plain squares, well apart.")
        if len(things_of(self.box)) == 1:
            words = _("Lay one card face down on the bare board.")
        if self._lost:
            words = _("I cannot find the board. It must all be in the picture, and not shine.")
        picture = sized(Art("warning" if self._lost else self.picture), height=90)
        return [Plate(picture, Text(words, 20), vertical=True, colour=SUN if self._lost else PAPER)]

    def arrange(self, practice: ForeignTable) -> None:
        practice.lay_board(pieces=True)

    def take(self, frame: Image) -> None:
        self.bench.wait_for(partial(seen_flat, self.box, frame), self._flattened)

    def _flattened(self, seen: Image | None) -> None:
        self._lost = seen is None
        if seen is None:
            self.refresh()
        else:
            self.navigator.swap(PiecesScreen(self.bench, self.box, seen))


class _TapView(Viewer):
    def __init__(self, image: Image, extent: Point, on_tap: Callable[[Point], object]) -> None:
        super().__init__(image, extent)
        self._on_tap = on_tap

    def tapped(self, point: Point) -> None:
        self._on_tap(point)


class PiecesScreen(BenchScreen):
    name = "pieces"

    def __init__(self, bench: Bench, box: OwnBox, seen: Image) -> None:
        super().__init__(bench, box)
        assert box.board
        self._seen, self.view = seen, _TapView(seen, (box.board.width, box.board.height), self._cut)
        self._missed = False
        self.wanted: str | None = self._next_untaught("") or things_of(box)[0]

    def build(self) -> list[Any]:
        words = _(_ASKS[self.wanted]) if self.wanted else _("Done. To teach one again, tap it below.")
        if self._missed:
            words = _("I see nothing new there. Try again, or put it on a space of another colour.")
        controls = (
            Plate(Text(words, 20), colour=SUN if self._missed else PAPER),
            sized(Tiles([self._tile(thing) for thing in things_of(self.box)], gap=6), height=128),
            wide("done", self.navigator.back, "yes", _("Finished"), colour=LEAF),
        )
        return [
            self.heading("puzzle-piece", _title(self.box), *zoom_buttons(self.view)),
            beside(self.view, *controls),
        ]

    def _tile(self, thing: str) -> Button:
        box = self.box
        tile = Button(thing, partial(self._want, thing), chosen=thing == self.wanted, pad=6)
        photo = box.picture(box.edition.things.get(thing, ""))
        picture = photo_or(photo, box.stock.things[thing].picture)
        picture.opacity = 0.4 if photo is None else 1
        tile.hold(picture)
        return tile

    def _want(self, thing: str | None, missed: bool = False) -> None:
        self.wanted, self._missed = thing, missed
        self.refresh_if_in_view()

    def _next_untaught(self, after: str) -> str | None:
        things = things_of(self.box)
        later = things[things.index(after) + 1 :] if after else things
        return next((thing for thing in later if thing not in self.box.edition.things), None)

    def _cut(self, point: Point) -> None:
        def done(found: bool) -> None:
            self._want(self._next_untaught(thing) if found else thing, not found)

        if (thing := self.wanted or "") and self.bench.jobs.idle:
            self.bench.run(partial(teach_piece, self.box, self._seen, point, thing), done)
