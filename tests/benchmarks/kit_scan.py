"""Every kit, printed to pixels, put together by its marks, set up for play and read by `scan --board`.

python -m tests.benchmarks.kit_scan
"""

import contextlib
import io
import itertools
import json
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from random import Random

import cv2

from companion.art.raster import pixels
from companion.cli.main import main as companion
from companion.games import GAME_IDS, find_game
from companion.games.editions import open_edition
from companion.printing.kit import kit_pdf
from companion.printing.paper import PAPERS
from companion.words import LANGUAGES
from tests.benchmarks.card_recipes import one_core
from tests.printing.paste import PER_MM, cut_cards, lay, paste_board, photograph, rasterise


def things_of(game_id, pdf, art):
    """The thieves cards are cut from the PDF, in its order. The police pieces are drawn."""
    if game_id == "police":
        return {name: pixels(thing.picture, PER_MM) for name, thing in art.things.items()}
    names = [name for name, card in art.cards.items() for _ in range(card.copies)]
    cards = list(cut_cards(rasterise(pdf, range(9, 14)), 42))
    return {name: face for name, (face, _back) in zip(names, cards, strict=True)} | {"down": cards[0][1]}


def layout_of(art, rng):
    faces = rng.sample([name for name in art.things if name != "down"], 7)
    things = faces + ["down"] * 40 * ("down" in art.things)
    return dict(zip(rng.sample(art.cells, len(things)), things, strict=True))


def scan(game_id, image):
    with tempfile.TemporaryDirectory() as folder, contextlib.redirect_stdout(io.StringIO()) as output:
        path = str(Path(folder, "table.jpg"))
        cv2.imwrite(path, image)
        companion(["scan", "--board", game_id, path, "--json"])
    return json.loads(output.getvalue())["cells"]


def main():
    one_core()
    rng, wrong = Random(1), 0
    for game_id, paper, language in itertools.product(GAME_IDS, PAPERS, LANGUAGES):
        game = find_game(game_id)
        edition = open_edition(game)
        began = time.process_time()
        pdf = kit_pdf(game, edition, PAPERS[paper], language)
        seconds = time.process_time() - began
        art = game.art(edition, language)
        board, gap = paste_board(rasterise(pdf, range(3, 9)), columns=3)
        things, tally = things_of(game_id, pdf, art), Counter()
        for turn in range(4):
            table, layout = board.copy(), layout_of(art, rng)
            for name, thing in layout.items():
                cell = edition.board.cells[name]
                lay(table, things[thing], cell.x, cell.y, cell.angle + rng.uniform(-8, 8), PER_MM)
            for name, read in scan(game_id, photograph(table, turn)).items():
                tally[
                    "unsure" if read is None else "right" if read == layout.get(name, "empty") else "wrong"
                ] += 1
        wrong += tally["wrong"]
        print(
            f"{game_id} {paper} {language}: {len(pdf) / 1e6:.1f} MB in {seconds:.1f} s, marks meet within "
            f"{gap:.2f} mm; cells {tally['right']} right, {tally['unsure']} unsure, {tally['wrong']} wrong",
            flush=True,
        )
    return int(wrong > 0)


if __name__ == "__main__":
    sys.exit(main())
