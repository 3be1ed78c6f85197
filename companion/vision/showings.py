"""Which cards have been turned over on their cells."""

from collections.abc import Collection, Mapping


class Showings:
    """Give it the steady readings of every frame.

    A cell that is hidden is unknown, not changed, so a face that a hand passes over is shown only once.
    """

    def __init__(self, faces: Collection[str]) -> None:
        self._faces = faces
        self._last_sure: dict[str, str] = {}

    def see(self, cells: Mapping[str, str | None]) -> dict[str, str]:
        """The faces that have just come to be read, by cell."""
        new = {cell: thing for cell, thing in cells.items() if thing and thing != self._last_sure.get(cell)}
        self._last_sure |= new
        return {cell: thing for cell, thing in new.items() if thing in self._faces}
