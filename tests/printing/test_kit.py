import json
from collections import Counter
from dataclasses import replace
from functools import cache
from random import Random

import cv2
import numpy as np
import pypdfium2
import pytest

from companion.art.picture import drawing
from companion.art.raster import pixels
from companion.cli.main import main
from companion.engine.board import Board
from companion.games import GAME_IDS, find_game
from companion.games.editions import open_edition
from companion.printing.board import Tiling
from companion.printing.figure import Figure, TextBox
from companion.printing.kit import kit_pdf
from companion.printing.paper import PAPERS, headed_page
from companion.printing.parts import parts_of
from companion.printing.pdf import to_pdf
from companion.printing.rebus import draw_rebus
from tests.printing.paste import PER_MM, cut_cards, lay, paste_board, photograph, rasterise, trim_box

KITS = [("thieves", "letter", "fr"), ("police", "a4", "en")]
PAGES = {"thieves": 18, "police": 15}
BOARD_PAGES = range(3, 9)


@cache
def box(game_id, language="en"):
    game = find_game(game_id)
    edition = open_edition(game)
    return game, edition, game.art(edition, language)


@cache
def kit(game_id, paper, language):
    return kit_pdf(*box(game_id)[:2], PAPERS[paper], language)


@cache
def pasted(*choice):
    return paste_board(rasterise(kit(*choice), BOARD_PAGES), columns=3)


@cache
def cut_thieves_cards():
    return list(cut_cards(rasterise(kit(*KITS[0]), [*range(9, 14), *range(15, 19)]), 42))


def words_of(pdf):
    with pypdfium2.PdfDocument(pdf) as document:
        return [" ".join(page.get_textpage().get_text_bounded().split()) for page in document]


def on_white(picture, per_mm=PER_MM):
    image = pixels(picture, per_mm)
    return image[..., :3] * (image[..., 3:] / 255) + (255 - image[..., 3:])


def coarse(image, size=(12, 12)):
    return cv2.resize(np.float32(image), size, interpolation=cv2.INTER_AREA)


@pytest.mark.slow
@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize("game_id", GAME_IDS)
def test_a_kit_is_all_vectors_and_stays_inside_a_printers_margins(game_id, paper):
    pdf = kit(game_id, paper, "fr" if paper == "letter" else "en")
    assert b"/Subtype/Image" not in pdf.replace(b"/Subtype /", b"/Subtype/")
    with pypdfium2.PdfDocument(pdf) as document:
        sizes = {tuple(round(side * 25.4 / 72, 1) for side in page.get_size()) for page in document}
        assert (len(document), sizes) == (PAGES[game_id], {PAPERS[paper]})
    for page in rasterise(pdf, range(1, PAGES[game_id] + 1), per_mm=2):
        inked = page.min(axis=2) < 245
        assert inked.any()
        assert inked[12:-12, 12:-12].sum() == inked.sum()  # 6 mm
        coloured = np.ptp(page, axis=2) > 60
        assert coloured[-24:].sum() < 50  # the last 12 mm hold a pair of scissors at most


@pytest.mark.parametrize("choice", KITS, ids="-".join)
def test_the_sheets_joined_by_their_marks_are_the_board(choice):
    board, worst_gap = pasted(*choice)
    art = box(choice[0], choice[2])[2]
    assert worst_gap <= 0.5
    assert np.array(board.shape[1::-1]) / PER_MM == pytest.approx(art.board.mm, abs=0.8)
    size = (111, 100)
    difference = np.abs(coarse(board, size) - coarse(on_white(art.board, 2), size))
    assert difference.mean() < 4


@pytest.mark.parametrize("choice", KITS, ids="-".join)
def test_scan_reads_the_pasted_board(choice, tmp_path, capsys):
    _, edition, art = box(choice[0])
    board, cells = pasted(*choice)[0].copy(), Random(1).sample(art.cells, 10)
    truth = dict.fromkeys(art.cells, "empty")
    for name, thing in zip(cells, [*art.things][:6] + [*art.things][-1:] * 4, strict=True):
        truth[name], cell = thing, edition.board.cells[name]
        lay(board, pixels(art.things[thing].picture, PER_MM), cell.x, cell.y, cell.angle, PER_MM)
    cv2.imwrite(str(tmp_path / "table.jpg"), photograph(board, turn=2))
    assert main(["scan", "--board", choice[0], str(tmp_path / "table.jpg"), "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["cells"] == truth


def test_every_thieves_card_is_there_at_42_mm_with_its_own_back_behind_it():
    art = box("thieves")[2]
    things = {**art.things, "target-back": art.pieces["target-back"]}
    known = {name: coarse(on_white(thing.picture)) for name, thing in things.items()}

    def name_of(image):
        distances = {name: np.abs(coarse(image) - look).mean() for name, look in known.items()}
        assert min(distances.values()) < 10
        return min(distances, key=distances.get)

    expected = Counter({(name, "down"): card.copies for name, card in art.cards.items()})
    expected.update((name, "target-back") for name in art.cards if f"target-{name}" in art.pieces)
    assert Counter((name_of(face), name_of(back)) for face, back in cut_thieves_cards()) == expected
    assert expected.total() == 55 + 48


def test_the_back_of_a_laid_card_is_dark_enough_to_hide_its_face():
    for _face, back in cut_thieves_cards()[:55]:
        assert (cv2.cvtColor(np.ascontiguousarray(back), cv2.COLOR_BGR2GRAY) < 110).mean() > 0.8


def test_a_police_kit_has_its_pieces_and_every_radio_card_but_no_clue():
    _, edition, art = box("police")
    parts = parts_of(art)
    assert (len(parts.boxes), len(parts.flat), parts.standing) == (6, 4, [art.pieces["fred"].picture])
    printed = "".join("".join(words_of(kit(*KITS[1]))[9:]).split())
    for card in edition.cards.values():
        assert printed.count("".join(card.en.split())) >= card.copies


def test_the_ruler_measures_ten_centimetres():
    [page] = rasterise(kit(*KITS[1]), [9], per_mm=8)
    line = np.flatnonzero((page[54:60, 650:].max(axis=2) < 200).any(axis=0))
    assert (line[-1] - line[0]) / 8 == pytest.approx(100, abs=0.3)


def test_the_opening_pages_are_in_the_chosen_language_and_point_at_the_right_pages():
    french, english = words_of(kit(*KITS[0])), words_of(kit(*KITS[1]))
    assert "Plateau pages 3 à 8 Pions et cartes pages 9 à 14 Cartes à piocher pages 15 à 18" in french[0]
    assert [page.split()[0] for page in french[2:]] == ["Plateau"] * 6 + ["Pions"] * 6 + ["Cartes"] * 4
    assert not {"the", "and", "your"} & set(" ".join(french).lower().split())
    game, edition, _art = box("police")
    assert all(step.text in english[1] for step in game.phrases.under(edition, ()).how_to)


@pytest.mark.parametrize("game_id", GAME_IDS)
def test_every_rule_has_its_rebus(game_id):
    game, edition, art = box(game_id)
    steps = [*game.phrases.under(edition, ()).how_to, *filter(None, [game.phrases.setting_up])]
    assert len({step.rebus for step in steps}) == len(steps) >= 8
    assert [step for step in steps if not draw_rebus(step.rebus, edition, art)] == []


@pytest.mark.parametrize("game_id", GAME_IDS)
def test_join_marks_keep_off_the_cells_and_the_markers(game_id):
    _, edition, art = box(game_id)
    board, tiling = edition.board, Tiling(edition.board, art.board)
    for x, y in (mark for sheet in tiling.sheets for mark in tiling.join_marks(sheet)):
        assert all(max(abs(x - cell.x), abs(y - cell.y)) > board.cell_mm / 2 for cell in board.cells.values())
        assert all(max(abs(x - at.x), abs(y - at.y)) > at.mm * 2 / 3 + 2 for at in board.markers.values())


@pytest.mark.parametrize(
    ("size", "sheets"), [((50, 50), 1), ((250, 185), 1), ((500, 370), 4), ((186, 251), 2), ((2000, 2000), 88)]
)
def test_a_board_of_any_size_takes_the_fewest_sheets_at_its_true_scale(size, sheets):
    tiling = Tiling(Board(*size, 20, {}), drawing(*size, ""))
    assert len(tiling.sheets) == sheets
    page = headed_page(PAPERS["letter"], "", "", tiling.printed(tiling.sheets[0], "en"))
    [image] = rasterise(to_pdf([page], "", "en"), [1])
    left, top, right, bottom = np.array(trim_box(image, PER_MM)) / PER_MM
    assert sorted([right - left, bottom - top]) == pytest.approx(sorted(tiling.sheet_mm), abs=0.5)
    inked = image.min(axis=2) < 245
    assert inked[24:-24, 24:-24].sum() == inked.sum()


def test_an_edition_with_no_map_has_a_kit_with_no_board():
    game, edition, _ = box("police")
    few = replace(edition, board=None, cards=dict([*edition.cards.items()][:2]))
    pages = words_of(kit_pdf(game, few, PAPERS["a4"], "en"))
    assert (len(pages), "flap" in pages[0]) == (5, False)


def test_a_kit_asks_to_be_printed_at_its_true_size_on_one_side():
    with pypdfium2.PdfDocument(to_pdf([Figure(PAPERS["a4"])], "Zoé's kit", "fr")) as document:
        assert not pypdfium2.raw.FPDF_VIEWERREF_GetPrintScaling(document)
        assert pypdfium2.raw.FPDF_VIEWERREF_GetDuplex(document) == pypdfium2.raw.Simplex
        assert (document.get_metadata_value("Title"), document.get_version()) == ("Zoé's kit", 17)


def test_words_stay_words_and_shrink_to_fit():
    text = '#panic("x") $a$ <b> *c* \\ // d'
    page = Figure((100, 60))
    page.put(TextBox(text + " long" * 30, (60, 12), 8), 50, 30)
    pdf = to_pdf([page], text, "en")
    assert words_of(pdf)[0].startswith(text)
    inked = rasterise(pdf, [1], per_mm=2)[0].min(axis=2) < 200
    assert inked[47:73, 39:161].sum() == inked.sum()
