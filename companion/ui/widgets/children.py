"""The family's children, to show and to choose from."""

from collections.abc import Callable
from functools import partial

from companion.art.icons import badge, icon, on_disc
from companion.art.palette import PAPER
from companion.art.picture import Picture
from companion.engine.events import TOKENS
from companion.play.names import child_name
from companion.storage.family import GUEST, Child
from companion.ui.widgets.buttons import Button
from companion.ui.widgets.layout import Tiles
from companion.words import _

AGES, GROWN_UP = range(4, 11), 18


def child_picture(child: Child) -> Picture:
    return on_disc(icon("busts-in-silhouette")) if child.id == GUEST else badge(child.token)


def child_tile(name: str, child: Child, action: Callable[[], object], chosen: bool = False) -> Button:
    return Button(
        name, action, child_picture(child), child_name(child), colour=PAPER, chosen=chosen, vertical=True
    )


def animal_tiles(chosen: str, choose: Callable[[str], object], among: tuple[str, ...] = TOKENS) -> Tiles:
    return Tiles(
        [
            Button(f"token-{one}", partial(choose, one), badge(one), chosen=one == chosen, pad=5)
            for one in among
        ],
        gap=6,
    )


def age_tiles(choose: Callable[[int], object], chosen: int | None = None, points: int = 48) -> list[Button]:
    older = chosen is not None and chosen > AGES[-1]
    return [
        *(
            Button(
                f"age-{age}",
                partial(choose, age),
                None,
                str(age),
                colour=PAPER,
                chosen=age == chosen,
                points=points,
            )
            for age in AGES
        ),
        Button(
            "age-more",
            partial(choose, GROWN_UP),
            "person",
            _("Older") if points > 30 else "",
            chosen=older,
            vertical=True,
            points=18,
        ),
    ]
