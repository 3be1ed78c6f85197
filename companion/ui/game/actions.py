"""What the game screen's widgets can ask for. A widget outlives a snapshot, so it makes no input itself."""

from collections.abc import Callable
from typing import Any, NamedTuple

from companion.engine.events import Event


class Actions(NamedTuple):
    choose: Callable[[Event], object]
    press: Callable[[str], object]
    touch_cell: Callable[[str], object]
    touch_player: Callable[[int], object]
    reveal: Callable[[int], list[Any]]
    lift: Callable[[], object]
    show_card: Callable[[], object]
    toggle_picking: Callable[[], object]
    pause: Callable[[], object]
    say_again: Callable[[], object]
    undo: Callable[[], object]
    redo: Callable[[], object]
    more_help: Callable[[], object]
    correct: Callable[[], object]
    explain_faults: Callable[[], object]
