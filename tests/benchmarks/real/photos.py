"""`companion teach`, and then the deck's answer for each photograph, beside the usual recipes if asked.

A set has `teach/LABEL/`, `test/LABEL/` and `unknown/`, whose cards must get no name.
"""

import tempfile
from pathlib import Path

import numpy as np

from companion.cli.scan import CARD_PIXELS
from companion.storage.photos import is_photo, read_photo
from companion.vision.cards import Deck
from tests.benchmarks.card_recipes import Recipe, Tally
from tests.benchmarks.real.changes import CHANGES
from tests.benchmarks.real.score import Score, companion


def measure(folder, options):
    with tempfile.TemporaryDirectory() as scratch:
        companion("teach", folder / "teach", "-o", Path(scratch, "cards.deck"))
        deck = Deck.load(Path(scratch, "cards.deck"))
    ours, score = Tally("ours", lambda image: deck.read(image).card), Score(folder.name)
    recipes = []
    for kind in options.recipe:
        taught = ((path.parent.name, read_photo(path, CARD_PIXELS)) for path in _pictures(folder / "teach"))
        recipes.append(Tally(kind, Recipe(kind, taught)))
    random = np.random.default_rng(0)
    for part in ("test", "unknown"):
        for path in _pictures(folder / part)[:: options.every]:
            image, truth = read_photo(path, CARD_PIXELS), path.parent.name if part == "test" else None
            image = CHANGES[options.change](image, random) if options.change else image
            answer, name = ours.add(image, truth), str(path.relative_to(folder))
            if truth:
                score.count(answer == truth, name)
            if answer not in (None, truth):
                score.wrong.append(f"{name}: read as {answer}")
            for recipe in recipes:
                recipe.add(image, truth)
    score.note = f"{ours.median:.1f} ms a scan"
    score.note += "".join(f"\n{recipe}: {recipe.median / ours.median:.1f} times ours" for recipe in recipes)
    yield score


def _pictures(folder):
    return [path for path in sorted(folder.rglob("*")) if is_photo(path) and not path.name.startswith(".")]
