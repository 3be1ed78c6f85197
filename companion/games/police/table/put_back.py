"""Coming back to a game: where things stood, and how to lay them out again."""

from collections.abc import Iterator, Sequence
from functools import partial

from companion.art.icons import badge, icon, pin
from companion.art.picture import EditionArt
from companion.art.scene import Mark, Scene, Sprite
from companion.engine.events import Note
from companion.engine.rules import Setup
from companion.games.inputs import BoardSeen
from companion.games.parts import SetupStep
from companion.games.police.art.grounds import in_depot
from companion.games.police.rules.view import ROADBLOCK, PoliceView, StreetView
from companion.games.police.table.tabletop import car_of
from companion.games.wording import Phrase
from companion.words import N_

_BOARD = Phrase("world-map", N_("Lay the board flat on the table."))
_CAR = Phrase("police-car", N_("{player}, your car was here."))
_ANY_CAR = Phrase("police-car", N_("Put your cars back where they were."))
_STREETS = Phrase("city-roadblock", N_("Put a roadblock on each marked square."))
_DEPOTS = Phrase("city-roadblock", N_("Put the other roadblocks in their depots."))
_FRED = Phrase("city-fred", N_("Fred stood at this door."))
_CARDS = Phrase("radio", N_("{player}, here is what you had in your hand."))
_INFORMED = Phrase("shushing-face", N_("{player}, you know where Fred is hiding."))
_SEARCHING = Phrase("city-fred", N_("Nobody knows yet where Fred hides."))


def recap(view: PoliceView) -> list[tuple[Phrase, Note]]:
    informed = [(_INFORMED, Note("informed", seat)) for seat in view.informed if seat in view.playing]
    return informed or ([] if view.fred else [(_SEARCHING, Note("searching"))])


def put_back(setup: Setup, art: EditionArt, views: Sequence[PoliceView]) -> list[SetupStep]:
    view, board, roadblock = views[-1], setup.edition.board, art.things[ROADBLOCK].picture
    setup_steps, depots = (
        put_back_streets(setup, art, views),
        [one for one in view.depots if one and view.depots[one]],
    )
    if board and depots:
        stacks = [
            one for depot in depots for one in in_depot(board, depot, roadblock, view.depots[depot], 1.1)
        ]
        scene = Scene(marks=[*map(Mark, depots)], standing=stacks, lit=depots)
        setup_steps.append(SetupStep(_DEPOTS, [roadblock] * len(stacks), scene))
    if view.fred:
        scene = Scene(marks=[Mark(view.fred)], lit=[view.fred])
        setup_steps.append(SetupStep(_FRED, [icon("city-fred")], scene))
    for seat in view.playing:
        if cards := [art.cards[card].picture for card in view.backups[seat]]:
            setup_steps.append(SetupStep(_CARDS, cards, Scene(), seat=seat))
    return setup_steps


def put_back_streets(setup: Setup, art: EditionArt, views: Sequence[StreetView]) -> list[SetupStep]:
    return list(_streets(setup, art, views[-1]))


def _streets(setup: Setup, art: EditionArt, view: StreetView) -> Iterator[SetupStep]:
    yield SetupStep(_BOARD, [icon("world-map")], Scene(), lambda seen: bool(seen.cells))
    if setup.edition.board is None:
        yield SetupStep(_ANY_CAR, [icon("police-car")], Scene())
    for seat in view.playing:
        if square := view.cars[seat]:
            player, car = setup.players[seat], car_of(setup.players[seat])
            here = Sprite(pin(player.token), square, 2.6, pinned=True)
            scene = Scene(marks=[Mark(square)], standing=[here], lit=[square])
            pictures = [badge(player.token), art.things[car].picture]
            yield SetupStep(_CAR, pictures, scene, partial(_stand, car, [square]), seat)
    if squares := [square for square in view.roadblocks if square]:
        picture = art.things[ROADBLOCK].picture
        blocks = [Sprite(picture, square, 1.6) for square in squares]
        scene = Scene(marks=[*map(Mark, squares)], standing=blocks, lit=squares)
        yield SetupStep(_STREETS, [picture] * len(squares), scene, partial(_stand, ROADBLOCK, squares))


def _stand(thing: str, squares: Sequence[str], seen: BoardSeen) -> bool:
    return all(seen.cells.get(square) == thing for square in squares)
