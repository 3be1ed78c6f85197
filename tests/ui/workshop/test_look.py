"""Every screen of the workshop, in both languages."""

import pytest

from companion.words import LANGUAGES
from tests.ui.workshop.parent import Parent

pytestmark = pytest.mark.parametrize("language", LANGUAGES)

# The driver's other two sizes are the first in another scale, and slow to draw.
SIZES = ((800, 480), (720, 1280))


def tour(parent, game_id, *stops):
    for name, *taps in stops:
        for tap in taps:
            tap() if callable(tap) else parent.tap(tap)
        parent.we.check_look(f"{game_id}-{name}", SIZES)


@pytest.mark.slow
def test_teaching_cards(family, language, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    parent = Parent(family(camera="practice", language=language), "thieves")
    tour(
        parent,
        "thieves",
        ("box", "new-box"),
        ("deck-empty", "cards"),
        ("teach", "one-by-one"),
        ("teach-learnt", "next-card", "next-card"),
        ("deck-unmarked", "back"),
        ("effect", "card-02", "effect"),
        (
            "teach-known",
            "choose-swap-",
            "back",
            "one-by-one",
            lambda: parent.practice.show("fox"),
            parent.settle,
        ),
        ("spread", "back", "many"),
        ("spread-done", "take"),
        ("card", "back", "card-02", "copies-more"),
        ("deck", "back"),
        ("pairs", "pairs", "next-card"),
        ("which-object", "other"),
        ("export", "back", "back", "back", "export"),
        ("own-editions", "place-0", "ok", "back"),
        ("import", "import"),
    )


@pytest.mark.slow
def test_tracing_a_board(family, language):
    parent = Parent(family(camera="practice", language=language), "police")
    tour(
        parent,
        "police",
        ("effects", "new-box", "cards", "many", "take"),
        ("effects-2", "page-after"),
        ("group", "page-before", "group"),
        ("board-photo", "choose-go-cafe-red", "back", "back", "back", "board"),
        ("corners", "take"),
        ("measure", "done"),
        ("trace-empty", "back", "back", "back", parent.photograph_board),
        ("marks", "tool-mark"),
        ("trace", "back", "tool-spaces", parent.trace),
        ("trace-zoomed", "zoom-in", "zoom-in", "tool-spaces"),
        ("measure-again", "measure"),
        ("pieces-photo", "back", "back", "pieces"),
        ("pieces", "back", parent.teach_pieces),
        ("box", "done"),
    )


def test_with_no_camera(family, language):
    parent = Parent(family(language=language), "police")
    parent.tap("new-box", "cards", "one-by-one")
    assert {"en": "There is no camera.", "fr": "Il n’y a pas de caméra."}[language] in parent.we.words()
    assert not parent.we.find("take") and not parent.we.lit
    parent.we.check_look("no-camera", SIZES)
