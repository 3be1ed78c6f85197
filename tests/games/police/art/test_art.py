import io
import math
from dataclasses import replace
from itertools import combinations
from xml.etree import ElementTree

import cv2
import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from PIL import Image

from companion.art.picture import drawing
from companion.art.raster import pixels
from companion.engine.board import Board, Cell
from companion.engine.edition import MAX_TEXT, Card, Edition
from companion.engine.errors import BadInput
from companion.engine.events import TOKENS
from companion.games.police.art.board import city
from companion.games.police.art.cards import radio_card
from companion.games.police.art.edition import edition_art
from companion.games.police.art.lots import lots
from companion.games.police.art.signs import PAINTS
from companion.games.police.art.text import text_box
from companion.games.police.game import GAME
from companion.games.police.rules.deck import EFFECTS
from companion.games.police.rules.view import COLOURS, HIDEOUTS, KINDS
from companion.storage.edition_files import find_file, read_edition

EDITION = read_edition(GAME.bundled)
BOARD = EDITION.board
ART = edition_art(EDITION, "en")
PER_MM = 2


def seen(picture, per_mm=PER_MM):
    """The picture on white paper."""
    image = pixels(picture, per_mm).astype(np.float32)
    cover = image[..., 3:] / 255
    return image[..., :3] * cover + 255 * (1 - cover)


def around(image, x, y, mm):
    return cv2.getRectSubPix(image, (round(mm * PER_MM),) * 2, (x * PER_MM - 0.5, y * PER_MM - 0.5))


def area_of(image, colour):
    """Square millimetres of a colour."""
    return (np.abs(image - list(bytes.fromhex(colour[1:]))[::-1]).max(axis=2) < 20).sum() / PER_MM**2


def words_in(picture):
    lines = ElementTree.fromstring(picture.svg).findall("{*}text")
    return " ".join(" ".join(line.text for line in lines).split())


def photograph(path, size, colour):
    packed = io.BytesIO()
    Image.new("RGB", size, colour).save(packed, "jpeg")
    path.write_bytes(packed.getvalue())
    return path.name


@pytest.fixture(scope="module")
def town(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("COMPANION_HOME", str(tmp_path_factory.mktemp("home")))
        return seen(ART.board)


def test_the_box_is_complete():
    assert {name: thing.copies for name, thing in ART.things.items()} == {
        **{f"car-{token}": 1 for token in TOKENS},
        "roadblock": 4,
    }
    assert set(ART.pieces) == {
        "fred",
        "radio-back",
        *(f"kind-{kind}" for kind in KINDS),
        *(f"colour-{colour}" for colour in COLOURS),
        *(f"hideout-{hideout}" for hideout in HIDEOUTS),
    }
    assert sum(card.copies for card in ART.cards.values()) == 45
    assert ART.cells == tuple(BOARD.cells)


def test_the_board_stays_light_and_has_no_filter_that_a_pdf_would_rasterise():
    assert len(ART.board.svg) < 500_000
    assert "<filter" not in ART.board.svg + find_file(EDITION.folder, BOARD.picture).read_text(
        encoding="utf-8"
    )


def test_the_camera_finds_every_marker_at_one_pixel_to_the_millimetre(town):
    small = cv2.GaussianBlur(
        cv2.resize(town, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA), (0, 0), 0.7
    )
    detector = cv2.aruco.ArucoDetector(cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_4X4_50))
    corners, numbers, _ = detector.detectMarkers(small.astype(np.uint8))
    assert sorted(numbers.ravel()) == sorted(BOARD.markers)
    for found, number in zip(corners, numbers.ravel(), strict=True):
        assert found.reshape(4, 2).mean(axis=0) == pytest.approx(BOARD.markers[number][:2], abs=1.5)


def test_each_door_and_its_building_show_the_colour_that_the_rules_give_them(town):
    places = lots(BOARD)
    for name in BOARD.with_role("door"):
        cell = BOARD.cells[name]
        for patch in (around(town, cell.x, cell.y, 24), around(town, *places[name])):
            areas = {colour: area_of(patch, paint.colour) for colour, paint in PAINTS.items()}
            assert max(areas, key=areas.get) == cell.of.split("-")[1]
            assert max(areas.values()) > 80


def test_the_five_boats_and_no_other_hideout_lie_on_the_river():
    scenery = find_file(EDITION.folder, BOARD.picture).read_text(encoding="utf-8")
    land = seen(ART.board._replace(svg=scenery))
    afloat = {
        BOARD.cells[name].of
        for name, lot in lots(BOARD).items()
        if area_of(around(land, *lot), "#7fd0f5") > lot.size**2 / 2
    }
    assert afloat == {f"boat-{colour}" for colour in COLOURS}


@pytest.mark.parametrize("heading", [0, 36, 90, 180, 270])
def test_arrows_point_the_way_that_a_car_may_drive(heading):
    across, down = math.cos(math.radians(heading)), math.sin(math.radians(heading))

    def street(link):
        cells = {
            name: Cell(60 + 28 * n * across, 60 + 28 * n * down, heading % 90, **{link: ahead})
            for n, name, ahead in ((-1, "a", ("b",)), (0, "b", ("c",)), (1, "c", ()))
        }
        image = seen(city(Board(120, 120, 24, cells), None, "en"))
        return cv2.warpAffine(image, cv2.getRotationMatrix2D((119.5, 119.5), heading, 1), (240, 240))

    # Turned so that the street runs to the right: an arrow is widest towards its tip.
    square = around(street("to"), 60, 60, 16)
    breadth = (square[..., 2] < 100).sum(axis=0)
    assert breadth[16:].max() > 2 * breadth[:12].max() > 0
    between = around(street("to"), 74, 60, 10)
    breadth = (between.min(axis=2) > 235).sum(axis=0)
    assert breadth[9:].max() > 1.5 * breadth[:7].max() > 0
    assert (around(street("both"), 60, 60, 16)[..., 2] > 100).all()


def test_freds_colours_differ_by_shape_alone():
    shapes = [
        pixels(drawing(100, 100, f'<path d="{paint.outline}"/>'), 1)[..., 3] > 128
        for paint in PAINTS.values()
    ]
    assert max((one & two).sum() / (one | two).sum() for one, two in combinations(shapes, 2)) < 0.75


def test_a_blurred_car_at_any_angle_is_unlike_every_other_thing_and_every_square(town):
    def blurred(patch):
        return cv2.GaussianBlur(patch, (0, 0), PER_MM)[6:-6, 6:-6]

    def laid(thing, angle):
        ground = '<rect width="24" height="24" fill="#cdd2dd"/>'
        return blurred(seen(drawing(24, 24, ground + thing.picture.placed(12, 12, *thing.picture.mm, angle))))

    looks = {
        name: np.array([laid(thing, angle) for angle in range(0, 360, 30)])
        for name, thing in ART.things.items()
    }
    empty = np.array([blurred(around(town, cell.x, cell.y, 24)) for cell in BOARD.cells.values()])
    for name, views in looks.items():
        others = np.concatenate([empty, *(looks[other] for other in looks if other != name)])
        nearest = min(np.sqrt(((others - view) ** 2).mean(axis=(1, 2, 3))).min() for view in views)
        assert nearest > 25, name


@pytest.mark.parametrize("language", ["en", "fr"])
def test_every_card_carries_all_its_words_in_letters_that_can_be_read(language):
    for name, thing in edition_art(EDITION, language).cards.items():
        assert words_in(thing.picture) == " ".join(EDITION.cards[name].words(language).split())
        sizes = [
            float(line.get("font-size"))
            for line in ElementTree.fromstring(thing.picture.svg).findall("{*}text")
        ]
        assert min(sizes) >= 3.3, name


def test_the_board_is_lettered_in_the_language_asked_for():
    assert "Library" in ART.board.svg
    assert "Bibliothèque" in edition_art(EDITION, "fr").board.svg


def test_every_effect_and_value_has_a_rebus_of_its_own():
    cards = [Card(effect=effect, value=value) for effect, values in EFFECTS.items() for value in values]
    strips = {seen(radio_card(card, None, "en"), 1.5)[62:86, 9:81].tobytes() for card in [*cards, Card()]}
    assert len(strips) == len(cards) + 1


@settings(max_examples=40)
@given(st.text(max_size=MAX_TEXT) | st.text("WMil é!<&", min_size=60, max_size=MAX_TEXT))
@example("W" * MAX_TEXT)
@example('</text><rect width="99" height="99"/> & "Tom" \x00\x1b')
def test_any_words_stay_text_and_stay_in_their_box(words):
    picture = drawing(80, 40, text_box(words, 40, 20, (50, 20), 4.4))
    assert {element.tag.split("}")[1] for element in ElementTree.fromstring(picture.svg)} <= {"text"}
    ink = pixels(picture, 2)[..., 3].copy()
    ink[17:63, 27:133] = 0  # accents may stand a little proud
    assert not ink.any()


def test_a_box_with_no_map_has_no_board_but_all_its_pieces():
    art = edition_art(replace(EDITION, board=None), "en")
    assert (art.board, art.cells) == (None, ())
    assert (art.things, art.pieces) == (ART.things, ART.pieces)


def test_an_own_box_shows_its_photographs_untouched(tmp_path):
    board = Board(
        300, 200, 48, {"a": Cell(150, 100)}, photograph(tmp_path / "b.jpg", (600, 400), "red"), traced=True
    )
    cards = {
        "one": Card(photograph(tmp_path / "c.jpg", (400, 200), "blue"), "Words", effect="again", copies=3)
    }
    things = {"car-red": photograph(tmp_path / "car.jpg", (90, 30), "lime")}
    art = edition_art(Edition("police", "Ours", tmp_path, cards, board, own=True, things=things), "en")
    for picture, mm, colour in (
        (art.board, (300, 200), (0, 0, 255)),
        (art.cards["one"].picture, (82, 41), (255, 0, 0)),
        (art.things["car-red"].picture, (42, 14), (0, 255, 0)),
    ):
        assert picture.mm == pytest.approx(mm, abs=0.1)
        assert np.abs(seen(picture)[1:-1, 1:-1] - colour).max() < 8
    assert art.cards["one"].copies == 3
    assert art.things["car-blue"].picture.mm == (42, 26)


def test_a_half_taught_box_is_drawn_as_far_as_it_goes(tmp_path):
    cells = {"a": Cell(30, 30, role="door", of="nowhere", to=("b",)), "b": Cell(30, 30, role="informant")}
    board = Board(60, 60, 24, cells, "gone.jpg", traced=True)
    art = edition_art(
        Edition("police", "Ours", tmp_path, {"one": Card("gone.jpg", "Hello")}, board, own=True), "fr"
    )
    assert words_in(art.cards["one"].picture) == "Hello"
    assert seen(art.board).std() > 20


def test_an_unreadable_picture_is_named(tmp_path):
    (tmp_path / "torn.jpg").write_text("not a photograph")
    with pytest.raises(BadInput, match=r"torn\.jpg"):
        edition_art(Edition("police", "Ours", tmp_path, {"one": Card("torn.jpg")}, own=True), "en")
