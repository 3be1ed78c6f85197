"""What hands do on the practice table, step by step. A gesture moves the rig's pieces as it goes."""

from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from itertools import islice, pairwise, zip_longest
from random import Random
from typing import NamedTuple, TypeAlias

import numpy as np

from calibration.geometry import Array
from companion.art.picture import Picture
from companion.practice import solids
from companion.practice.hand import Hand
from companion.practice.overhead import DIE, OverheadRig, Piece
from companion.practice.solids import Group, Solid
from companion.practice.toys import Die

Gesture: TypeAlias = Iterator[list[Group]]
"""It takes `RATE` steps a second. Durations are given in tenths of a second."""
RATE = 30
_TENTH = RATE // 10
Key: TypeAlias = tuple[str, str]
SHUTTER = 0.15
"""For how long a frame is exposed, in tenths of a second."""
WAYS = ("laid", "fingered", "askew", "held")


class Manner(NamedTuple):
    ways: tuple[str, ...]
    """How a card is shown: each time, one of these `WAYS`."""
    slop: float
    """How far from its place a card is put back, in millimetres."""
    twist: float
    haste: float
    """Millimetres in a tenth of a second."""
    both_hands: float
    leans: float
    """How often the head comes over the table."""


NEAT = Manner(("laid", "fingered"), 2, 10, 90, 0, 0)
CARELESS = Manner(("fingered", "askew", "held", "held"), 5, 45, 120, 0.3, 0.1)
FOUR_YEARS_OLD = Manner(("askew", "held", "held", "fingered"), 9, 180, 140, 0.2, 0.3)
MANNERS = (NEAT, CARELESS, FOUR_YEARS_OLD)


def together(*gestures: Iterable[list[Group]]) -> Gesture:
    for steps in zip_longest(*gestures, fillvalue=list[Group]()):
        yield [group for step in steps for group in step]


def wait(tenths: int) -> Gesture:
    for _step in range(tenths * _TENTH):
        yield []


def filmed(gesture: Iterable[list[Group]], fps: int) -> Gesture:
    """The steps that a camera catches at so many frames a second."""
    if fps < 1 or RATE % fps:
        raise ValueError(f"the frame rate must divide {RATE}, and {fps} does not")
    return islice(gesture, RATE // fps - 1, None, RATE // fps)


def _between(start: Array, end: Array) -> list[Array]:
    """The steps of a tenth of a second, in a straight line."""
    return [start + (end - start) * (step + 1) / _TENTH for step in range(_TENTH)]


class Arm:
    """One hand of a player, which stays where its last gesture left it."""

    def __init__(self, rig: OverheadRig, hand: Hand, manner: Manner, random: Random) -> None:
        self._rig, self.hand, self.manner, self._random = rig, hand, manner, random
        self._rest = hand.shoulder * (1, 1, 0.3)
        self._grips = deque([self._rest] * _TENTH, _TENTH)
        """Where the fingers were in each step of the last tenth of a second."""
        self._leaning = False

    @property
    def _grip(self) -> Array:
        return self._grips[-1]

    def withdraw(self) -> Gesture:
        yield from self._go(self._rest)
        self._leaning = False

    def turn_card(self, cell: str, back: str, face: Picture, way: str = "", tenths: int = 9) -> Gesture:
        """Show it, and put it back."""
        lying = self._rig.pieces[cell, back]
        held = yield from self._lift_and_show(
            (cell, back), face, way or self._random.choice(self.manner.ways), tenths
        )
        yield from self._put_back(held, (cell, back), lying)

    def take_card(self, cell: str, back: str, face: Picture, tenths: int = 7) -> Gesture:
        """Show it, and carry it off the table."""
        held = yield from self._lift_and_show((cell, back), face, "held", tenths)
        yield from self._carry(held, self._rest, held.tilt)

    def show_then(self, cell: str, back: str, face: Picture, fate: Callable[[], str | None]) -> Gesture:
        """Show it, and then ask `fate` for the cell that it goes to. None takes it away."""
        held = yield from self._lift_and_show((cell, back), face, self._random.choice(self.manner.ways), 9)
        goal = fate()
        if place := goal and self._rig.place_for(goal, back):
            yield from self._put_back(held, (str(goal), back), place)
        else:
            yield from self._carry(held, self._rest, held.tilt)

    def peek(self, cell: str, back: str, goal: str) -> Gesture:
        """Lift a card face down, and set it on a cell."""
        held = yield from self._pick_up((cell, back), None)
        yield from self._carry(held, held.centre + 90 * self.hand.towards_body(held.centre) + (0, 0, 60), 180)
        for _step in range(8 * _TENTH):
            yield self._holding(held, held.centre, held.tilt)
        place = self._rig.place_for(goal, back)
        assert place
        yield from self._put_back(held, (goal, back), place)

    def carry_over(self, face: Picture, back: Picture, stops: Iterable[Array]) -> Gesture:
        """Bring a card from outside, face up, pause with it at each stop, and take it away."""
        held = _Held(
            face, back, self._rest, self._random.uniform(0, 360), self._random.uniform(-25, 25), 0, 0.75
        )
        for stop in stops:
            yield from self._carry(held, stop, held.tilt)
            for _step in range(self._random.randrange(9) * _TENTH):
                yield self._holding(held, stop, held.tilt)
        yield from self._carry(held, self._rest, held.tilt)

    def move(self, source: Key | None, goal: Key, onto: Piece | None = None) -> Gesture:
        """Carry a piece to its new place, from the old one or from outside."""
        place = onto or self._rig.place_for(*goal)
        if place is None:
            return
        if source in self._rig.pieces:
            old = self._rig.pieces[source]
            yield from self._go(np.array([old.x, old.y, 8]), settle=2)
            del self._rig.pieces[source]
        else:
            yield from self.withdraw()

        def carried(grip: Array) -> list[Solid]:
            if isinstance(place.picture, Picture):
                return [solids.card(place.picture, place.picture, grip, solids.turned(place.angle))]
            return place.picture.solids(grip - (0, 0, 8), place.angle)

        yield from self._go(np.array([place.x, place.y, 8]), carried, settle=2)
        self._rig.pieces[goal] = place

    def throw(self, value: int, landing: Array) -> Gesture:
        spread = self._random.uniform
        if old := self._rig.pieces.get(DIE):
            yield from self._go(np.array([old.x, old.y, 8]), settle=2)
            del self._rig.pieces[DIE]
        start = np.r_[landing, 50] + self.hand.towards_body(np.r_[landing, 0]) * spread(60, 140)
        for _shake in range(3):
            yield from self._go(start + np.array([spread(-15, 15), spread(-15, 15), 0]))

        def tumble() -> Gesture:
            for lefts in pairwise((1, 0.6, 0.3, 0.12, 0.03)):
                cube, spin = Die(self._random.randint(1, 6)), spread(0, 360)
                tilt, about = spread(20, 70), spread(0, 360)
                for to_come, left in zip(reversed(range(_TENTH)), _between(*np.array(lefts)), strict=True):
                    foot = np.r_[landing, 0] + (start - np.r_[landing, 0]) * (left, left, left**2)
                    rolling = cube.solids(foot, spin, tilt - 40 * to_come, about)
                    yield [Group(rolling, tuple((start[:2] - landing) * left * SHUTTER))]
            self._rig.pieces[DIE] = Piece(3, Die(value), landing[0], landing[1], spread(0, 360))

        yield from together(tumble(), self.withdraw())

    def push_die(self, distance: float) -> Gesture:
        die = self._rig.pieces[DIE]
        way = -self.hand.towards_body(np.array([die.x, die.y, 0]))
        yield from self._go(np.array([die.x, die.y, 6]) - way * 16, settle=1)
        for share in np.linspace(0, 1, 5 * _TENTH + 1)[1:]:
            x, y, _height = np.array([die.x, die.y, 0]) + way * distance * share
            self._rig.pieces[DIE] = die._replace(x=x, y=y)
            yield self._at(np.array([x, y, 6]) - way * 16, [])
        yield from self.withdraw()

    def _go(
        self, goal: Array, carried: Callable[[Array], list[Solid]] | None = None, settle: int = 0
    ) -> Gesture:
        for grip in (*self._path(self._grip, goal), *[goal] * (settle * _TENTH)):
            yield self._at(grip, carried(grip) if carried else [])

    def _path(self, start: Array, goal: Array, least: int = 1) -> list[Array]:
        length = float(np.linalg.norm(goal - start))
        shares = np.linspace(0, 1, max(least, round(length / self.manner.haste + 0.7)) * _TENTH + 1)[1:]
        eased = shares**2 * (3 - 2 * shares)
        return [start + (goal - start) * s + (0, 0, min(length / 4, 40) * 4 * s * (1 - s)) for s in eased]

    def _at(self, grip: Array, carried: list[Solid]) -> list[Group]:
        x, y, _up = (grip - self._grips[0]) * SHUTTER
        self._grips.append(grip)
        under, above = self.hand.solids(grip)
        head = [Group([self.hand.head(grip)])] if self._leaning else []
        return [Group([*under, *carried, *above], (x, y)), *head]

    def _holding(self, held: "_Held", centre: Array, tilt: float) -> list[Group]:
        held.centre, held.tilt = centre, tilt
        back = self.hand.towards_body(centre)
        about = np.degrees(np.arctan2(back[1], back[0])) + held.axis
        sheet = solids.card(held.face, held.back, centre, solids.turned(held.spin, tilt, about))
        return self._at(centre + back * held.pinch * held.face.mm[0] / 2, [sheet])

    def _carry(self, held: "_Held", goal: Array, tilt: float, least: int = 1) -> Gesture:
        path = self._path(held.centre, goal, least)
        for centre, angle in zip(path, np.linspace(held.tilt, tilt, len(path) + 1)[1:], strict=True):
            yield self._holding(held, centre + (0, 0, abs(np.sin(np.radians(angle))) * 12), angle)
        held.centre = goal

    def _pick_up(self, key: Key, face: Picture | None) -> "Lifting":
        spread, lying = self._random.uniform, self._rig.pieces[key]
        assert isinstance(lying.picture, Picture)
        centre, axis = np.array([lying.x, lying.y, 1]), self._random.choice((0, 90)) + spread(-15, 15)
        held = _Held(face or lying.picture, lying.picture, centre, lying.angle, 180, axis, spread(0.6, 1))
        self._leaning = self._random.random() < self.manner.leans
        edge = centre + self.hand.towards_body(centre) * held.pinch * lying.picture.mm[0] / 2
        yield from self._go(edge, settle=self._random.randint(1, 2))
        del self._rig.pieces[key]
        return held

    def _lift_and_show(self, key: Key, face: Picture, way: str, tenths: int) -> "Lifting":
        spread = self._random.uniform
        held = yield from self._pick_up(key, face)
        bearing = spread(0, 2 * np.pi)
        off = {"askew": spread(8, 24), "held": spread(0, 45)}.get(way, spread(0, 3))
        goal = held.centre + np.array(
            [off * np.cos(bearing), off * np.sin(bearing), spread(30, 110) * (way == "held")]
        )
        held.spin += spread(-180, 180) * (way != "laid")
        yield from self._carry(held, goal, spread(-35, 35) * (way == "held"), self._random.randint(2, 4))
        if way in ("held", "fingered"):
            before = goal
            for _tenth in range(tenths):
                tremor = np.array([spread(-1.5, 1.5), spread(-1.5, 1.5), 0]) * (way == "held")
                for centre in _between(before, goal + tremor):
                    yield self._holding(held, centre, held.tilt)
                before = goal + tremor
            return held
        grip, shown = self._grip, (key[0], "shown")
        self._rig.pieces[shown] = Piece(2, face, goal[0], goal[1], held.spin)
        yield from self._go(
            grip + self.hand.towards_body(grip) * spread(40, 120) + (0, 0, 40), settle=tenths - 3
        )
        yield from self._go(grip)
        del self._rig.pieces[shown]
        return held

    def _put_back(self, held: "_Held", key: Key, place: Piece) -> Gesture:
        spread, (_ways, slop, twist, *_more) = self._random.uniform, self.manner
        home = self._rig.place_for(*key) or place
        x, y = home.x + spread(-slop, slop), home.y + spread(-slop, slop)
        yield from self._carry(held, np.array([x, y, 1]), 180, 3)
        self._rig.pieces[key] = place._replace(x=x, y=y, angle=place.angle + spread(-twist, twist))
        yield from self._go(self._grip + (0, 0, 10))


class _Held:
    """A card in the fingers. It lies face up at a tilt of 0, and is pinched so far out from its middle."""

    def __init__(
        self, face: Picture, back: Picture, centre: Array, spin: float, tilt: float, axis: float, pinch: float
    ) -> None:
        self.face, self.back, self.centre = face, back, centre
        self.spin, self.tilt, self.axis, self.pinch = spin, tilt, axis, pinch


Lifting: TypeAlias = "Generator[list[Group], None, _Held]"
