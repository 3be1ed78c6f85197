"""Pawns found on the thieves' board, in rendered pictures, while three cards are laid again each time."""

from collections import Counter
from math import dist

from companion.engine.events import TOKENS
from companion.games.thieves.rules.contents import corners
from companion.practice.gestures import wait
from companion.practice.overhead import Piece
from companion.practice.toys import toy_box
from tests.vision.films import Film

PAWNS = [f"pawn-{token}" for token in TOKENS]


def placed(film, pawn, where):
    cell = film.random.choice(corners(film.edition) if where == "in a corner" else film.art.cells)
    if where == "beside a card":
        return film.rig.place_for(f"by {cell}", pawn)
    x, y = (mm + film.random.uniform(-5, 5) for mm in film.board.cells[cell][:2])
    return Piece(1, film.rig.toys.get(pawn, film.art.pieces[pawn].picture), x, y, 0)


def tally_of(seed):
    film, tally = Film(seed=seed, size=(1600, 900)), Counter()
    if seed % 4 < 2:
        film.rig.toys = toy_box(PAWNS, film.board.cell_mm, film.random)
    for where in ("in a corner", "beside a card", "on a card"):
        for pawn in PAWNS:
            before = film.run(wait(4))[-1].standing.values()
            piece = film.rig.pieces["here", pawn] = placed(film, pawn, where)
            for cell in film.random.sample(film.art.cells, 3):
                film.rig.pieces[cell, "down"] = film.rig.place_for(cell, "down")
            new = [
                at
                for at in film.run(wait(3))[-1].standing.values()
                if all(dist(at, old) > 11 for old in before)
            ]
            tally[where] += any(dist(at, piece[2:4]) < 16 for at in new)
            tally["invented"] += sum(dist(at, piece[2:4]) > 25 for at in new)
            del film.rig.pieces["here", pawn]
    return tally


if __name__ == "__main__":
    total = Counter()
    for seed in range(20, 32):
        total.update(tally_of(seed))
    print(dict(total), "of 72 each")
