"""The practice camera over a practice box, while that box is being taught."""

from functools import cached_property
from math import ceil
from random import Random

import numpy as np

from companion.art.picture import Picture
from companion.art.raster import pixels
from companion.games.editions import practice_box
from companion.games.spec import Game
from companion.practice.camera import PracticeCamera
from companion.practice.overhead import OverheadRig
from companion.practice.scanner import Hold, Room
from hardware.frames import Image

_FRAMES = 4
_SIZE = (1280, 720)
_CLOTH = (150, 170, 140)


class PracticeBoxTable:
    def __init__(self, game: Game, seed: int = 0, fps: float = 15) -> None:
        self.box, self._seed = practice_box(game), seed
        self.camera = PracticeCamera(fps)
        self.shown: str | None = None
        art = self.box.art
        pieces = [thing for thing in art.things if thing not in art.cards]
        self.layout = dict(
            zip(art.cells[1 :: len(art.cells) // (len(pieces) or 1) or 1], pieces, strict=False)
        )
        """Where the pieces stand when they are put on the board."""

    def show(self, card: str | None) -> None:
        self.shown = card
        self.camera.point_at(lambda: self.card_frame(card), _FRAMES)

    def show_next(self, targets: bool = False) -> None:
        cards = list(self.box.art.pieces if targets else self.box.art.cards)
        self.show(cards[(cards.index(self.shown) + 1) % len(cards)] if self.shown in cards else cards[0])

    def spread(self) -> None:
        self.camera.point_at(self.spread_frame, 1)

    def lay_board(self, pieces: bool = False) -> None:
        if self.box.board is None:
            self.show(None)
        else:
            self.camera.point_at(lambda: self.overhead.frame(self.layout if pieces else {}, {}), 1)

    def card_frame(self, card: str | None) -> Image:
        """One card on the cloth, or none."""
        if card is None:
            return self.on_cloth([])
        thing = {**self.box.art.cards, **self.box.art.pieces}[card]
        spread = Random(f"{self._seed}/{card}").uniform
        hold = Hold(spread(0.4, 0.6), spread(0.45, 0.55), 0.45, spread(-15, 15), 10, fingers=0)
        return self.on_cloth([(thing.picture, hold)])

    def spread_frame(self) -> Image:
        """Every card, laid apart on the cloth."""
        cards, spread = self.box.art.cards.values(), Random(self._seed).uniform
        columns = ceil((1.5 * len(cards)) ** 0.5)
        rows = ceil(len(cards) / columns)
        places = [
            ((column + 0.5) / columns, (row + 0.5) / rows) for row in range(rows) for column in range(columns)
        ]
        holds = [Hold(x, y, 0.72 / rows, spread(-7, 7), fingers=0) for x, y in places]
        return self.on_cloth([(card.picture, hold) for card, hold in zip(cards, holds, strict=False)])

    def on_cloth(self, cards: list[tuple[Picture, Hold]]) -> Image:
        frame = np.full((*_SIZE[::-1], 3), _CLOTH, np.uint8)
        for picture, hold in cards:
            self._room.lay(frame, pixels(picture, 400 / max(picture.mm)), hold)
        return self._room.develop(frame, 0.6)

    @cached_property
    def _room(self) -> Room:
        return Room(self._seed, _SIZE)

    @cached_property
    def overhead(self) -> OverheadRig:
        assert self.box.board
        return OverheadRig(self.box.board, self.box.art, self._seed)
