"""The chase shown again once it is over: as a film, and as a map for each page of the story."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from companion.art.icons import badge, icon, numbered, pin, swatch
from companion.art.markers import faded
from companion.art.palette import NIGHT, TOKEN_LOOKS, WHITE
from companion.art.picture import Picture, drawing
from companion.art.scene import Actor, Scene, Sprite, Trail
from companion.engine.board import Board
from companion.engine.events import Player
from companion.games.police.art.figures import BARS, FRED, FRED_CAUGHT
from companion.games.police.art.grounds import in_building
from companion.games.police.missions.pictures import on_a_badge
from companion.games.police.missions.view import HuntView, Step

_EEL = "#48b8a6"
_SECONDS_A_TURN = 0.16
_MAP = (33, 35, 64, 68)
"""Its middle, and the most room that it may take on the stage."""


def route_map(board: Board, players: Sequence[Player], steps: Sequence[Step]) -> Scene:
    """The cars' ways in their colours, and Fred's hideouts numbered in order."""
    doors = [step.cells[0] for step in steps if step.seat is None]
    drives = [(players[step.seat].token, step.cells) for step in steps if step.seat is not None]
    trails = [Trail(cells, TOKEN_LOOKS[token].colour, 2.5) for token, cells in drives]
    trails += [Trail(doors, _EEL, 3)] if len(doors) > 1 else []
    earlier = [
        in_building(board, door, numbered(swatch(_EEL), n), 2.2) for n, door in enumerate(doors[:-1], 1)
    ]
    cars = [Sprite(pin(token), cells[-1], 1.5, pinned=True) for token, cells in dict(drives).items()]
    fred = [in_building(board, door, on_a_badge("city-fred"), 2.4) for door in doors[-1:]]
    return Scene((), trails, (), [*earlier, *cars, *fred], (), doors)


def film(board: Board, town: Picture, players: Sequence[Player], view: HuntView) -> list[Actor]:
    """The whole chase at speed on the map, and then how it ended, beside it."""
    x, y, across, down = _MAP
    scale = min(across / board.width, down / board.height)
    places = {
        name: (x + (cell.x - board.width / 2) * scale, y + (cell.y - board.height / 2) * scale)
        for name, cell in board.cells.items()
    }
    end = _time(view.turns) + 0.3
    return [
        Actor(_dimmed(faded(town, board.markers)), [(0, x, y, board.width * scale)]),
        *_tracks(view, places),
        *_cars(view, places, players),
        _fred(view, places),
        *(_behind_bars(end) if view.outcome and view.outcome.won else _by_train(end)),
        *_team(view, players, end),
    ]


def _dimmed(town: Picture) -> Picture:
    shade = f'<rect width="100%" height="100%" fill="{NIGHT}" opacity=".55"/></svg>'
    return town._replace(svg=town.svg.rpartition("</svg>")[0] + shade)


def _time(turn: int) -> float:
    return 0.4 + _SECONDS_A_TURN * turn


def _tracks(view: HuntView, places: Mapping[str, tuple[float, float]]) -> Iterator[Actor]:
    """Dots along Fred's way, a sack where he dropped one, and footprints where he got away."""
    dot = drawing(10, 10, f'<circle cx="5" cy="5" r="4" fill="{_EEL}" stroke="{WHITE}" stroke-width="2"/>')
    stays = list(pairwise(step for step in view.record if step.seat is None))
    for here, there in stays:
        (x, y), (to_x, to_y) = places[here.cells[0]], places[there.cells[0]]
        count = int(max(abs(to_x - x), abs(to_y - y)) / 2.5)
        for share in (n / count for n in range(1, count)):
            at = _time(there.turn) + share * _SECONDS_A_TURN
            yield Actor(dot, [(at, x + (to_x - x) * share, y + (to_y - y) * share, 1.9)])
    for here, there in stays:
        left = on_a_badge("money-bag" if there.sack > here.sack else "footprints")
        yield Actor(left, [(_time(there.turn), *places[here.cells[0]], 6)])


def _cars(
    view: HuntView, places: Mapping[str, tuple[float, float]], players: Sequence[Player]
) -> Iterator[Actor]:
    for seat in view.playing:
        poses = [
            (_time(step.turn - 1) + _SECONDS_A_TURN * late, *places[step.cells[-late]], 5.0)
            for step in view.record
            if step.seat == seat
            for late in (0, 1)
        ]
        if poses:
            yield Actor(
                badge(players[seat].token), [(0, *poses[0][1:]), *sorted(poses, key=lambda pose: pose[0])]
            )


def _fred(view: HuntView, places: Mapping[str, tuple[float, float]]) -> Actor:
    first, *later = (step for step in view.record if step.seat is None)
    poses = [(0.0, *places[first.cells[0]], 8.0)]
    for step in later:
        poses += [(_time(step.turn), *poses[-1][1:]), (_time(step.turn + 1), *places[step.cells[0]], 8.0)]
    return Actor(on_a_badge("city-fred"), poses)


def _behind_bars(at: float) -> list[Actor]:
    fred, caught, bars = (drawing(100, 100, body) for body in (FRED, FRED_CAUGHT, BARS))
    return [
        Actor(fred, [(0, 83, 22, 26)], until=at + 0.4),
        Actor(caught, [(at + 0.4, 85, 22, 26)]),
        Actor(bars, [(at, 83, -25, 30), (at + 0.4, 83, 22, 30)]),
        Actor(icon("money-bag"), [(at + 0.4, 90, 24, 8), (at + 0.9, 83, 44, 12)]),
    ]


def _by_train(at: float) -> list[Actor]:
    return [
        Actor(
            icon("city-fred"),
            [(0, 83, 22, 26), (at, 83, 22, 26), (at + 0.4, 84, 9, 20), (at + 0.9, 76, 13, 17)],
        ),
        Actor(icon("locomotive"), [(at, 70, 28, 0), (at + 0.7, 83, 28, 30)]),
        Actor(icon("waving-hand"), [(at + 0.9, 88, 7, 0), (at + 1.2, 88, 7, 9)]),
    ]


def _team(view: HuntView, players: Sequence[Player], at: float) -> Iterator[Actor]:
    """Win or lose, they all take a bow."""
    count = len(view.playing)
    size = min(12, 33 / count)
    for place, seat in enumerate(view.playing):
        x, start = 83 + size * (place - (count - 1) / 2), at + 0.9 + 0.15 * place
        hop = [(start, x, 60, 0), (start + 0.25, x, 56, size), (start + 0.5, x, 60, size)]
        yield Actor(badge(players[seat].token), hop)
