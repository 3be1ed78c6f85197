"""The pictures of the opening scenes: each idea as a short row that needs no reading."""

from collections.abc import Sequence

from companion.art.icons import icon
from companion.art.picture import Picture, drawing
from companion.games.thieves.missions import art
from companion.games.thieves.missions.plan import SANDMAN_WAITS


def opening_row(
    page: str, gang: Sequence[Picture], back: Picture, card: Picture, police: Picture
) -> Picture | None:
    """For the page whose phrase has the picture named `page`. None where that picture says it all."""
    then, (one, other) = icon("next"), gang[:2]
    watchman, dog, gold = art.danger("cast-watchman"), art.danger("dog-face"), art.in_gold(card)
    rows = {
        "busts-in-silhouette": [*gang, icon("money-bag")],
        "eyes": [back, then, card, icon("eyes")],
        "money-bag": [card, then, icon("money-bag"), icon("sunrise")],
        "scroll": [icon("scroll"), icon("man-mage")],
        "man-mage": [
            art.for_the_sandman(card, SANDMAN_WAITS),
            then,
            icon("sleeping-face"),
            icon("crescent-moon"),
        ],
        "police-officer": [watchman, icon("footprints"), then, police],
        "hourglass-not-done": [watchman, one, then, icon("hourglass-not-done")],
        "red-question-mark": [art.clue("mouse"), art.through_the_keyhole(card), icon("thinking-face")],
        "coin": [gold, icon("person-lifting-weights")],
        "people-hugging": [one, gold, other, then, icon("money-bag")],
        "electric-plug": [card, then, art.in_the_dark()],
        "flashlight": [art.in_the_dark(), icon("flashlight"), then, card],
        "paw-prints": [dog, icon("paw-prints"), icon("paw-prints"), one, card],
        "dog-face": [one, dog, then, other, card],
        "sparkles": [*gang, icon("man-mage")],
        "gem-stone": [one, art.with_sign(gold, "gem-stone"), other],
    }
    if page not in rows:
        return None
    placed = (
        picture.placed(22 + 44 * place, 20, 24 if picture == then else 40)
        for place, picture in enumerate(rows[page])
    )
    return drawing(44 * len(rows[page]), 40, "".join(placed))
