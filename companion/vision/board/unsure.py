"""Why a cell has no reading."""

from collections.abc import Mapping
from enum import Enum


class Unsure(Enum):
    """Each value is the code that the commands print."""

    NO_BOARD = "no-board"
    OUT_OF_VIEW = "out-of-view"
    BURNT_OUT = "burnt-out"
    COVERED = "covered"
    EDGE_COVERED = "edge-covered"
    POOR_FIT = "poor-fit"
    TWO_ALIKE = "two-alike"
    FAINT = "faint"
    CHANGING = "changing"


REASONS = {
    Unsure.NO_BOARD.value: "The board was not found.",
    Unsure.OUT_OF_VIEW.value: "The cell is outside the picture.",
    Unsure.BURNT_OUT.value: "Glare has burnt the cell out.",
    Unsure.COVERED.value: "The cell is covered by something that is not in the box.",
    Unsure.EDGE_COVERED.value: "The middle looks bare, but something covers the edge.",
    Unsure.POOR_FIT.value: "The thing that fits best does not fit well enough.",
    Unsure.TWO_ALIKE.value: "Two things fit about as well.",
    Unsure.FAINT.value: "A thing and the bare cell fit about as well.",
    Unsure.CHANGING.value: "The cell has changed, and the next frame must agree.",
}


def readings_and_reasons(answers: Mapping[str, str | Unsure]) -> tuple[dict[str, str | None], dict[str, str]]:
    """Each cell's reading, which is None where it is unsure, and the reasons of those."""
    return (
        {cell: None if isinstance(answer, Unsure) else answer for cell, answer in answers.items()},
        {cell: answer.value for cell, answer in answers.items() if isinstance(answer, Unsure)},
    )
