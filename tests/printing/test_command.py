import json
import shutil
from dataclasses import replace

import numpy as np
import pypdfium2
import pytest
from PIL import Image

from companion.art.picture import EditionArt, Thing, drawing
from companion.cli.main import main
from companion.games import find_game
from companion.printing.images import picture_files
from companion.storage import edition_store, settings
from companion.storage.edition_files import read_edition


@pytest.mark.slow
def test_images_hold_the_board_the_things_and_their_layout(tmp_path):
    assert main(["print", "thieves", "--images", str(tmp_path)]) == 0
    layout = json.loads((tmp_path / "layout.json").read_text())
    cells = read_edition(find_game("thieves").bundled).board.cells
    assert (layout["board_mm"], len(layout["cells"]), len(layout["things"])) == ([555, 500], 55, 51)
    assert all(
        place == dict(zip(place, cells[name], strict=False)) for name, place in layout["cells"].items()
    )
    assert layout["things"]["teapot"] == {"image": "things/teapot.png", "mm": [42, 42], "count": 1}
    assert [layout["things"][name]["count"] for name in ("pass", "swap", "down")] == [4, 3, 55]
    board = {"image": "board.png", "mm": layout["board_mm"]}
    for thing in (board, *layout["things"].values(), *layout["pieces"].values()):
        with Image.open(tmp_path / thing["image"]) as image:
            assert min(image.info["dpi"]) >= 150
            assert np.array(image.size) / image.info["dpi"] * 25.4 == pytest.approx(thing["mm"], abs=0.2)
    with Image.open(tmp_path / "board.png") as image:
        assert image.convert("RGBA").getextrema()[3] == (255, 255)


def test_police_things_are_the_cars_and_the_roadblock():
    game = find_game("police")
    edition = read_edition(game.bundled)
    layout = json.loads(picture_files(game.art(edition, "en"), edition.board)[1])
    cars = {f"car-{colour}": 1 for colour in ("red", "blue", "green", "yellow", "pink", "black")}
    assert {name: thing["count"] for name, thing in layout["things"].items()} == cars | {"roadblock": 4}
    assert (layout["cells"].keys(), layout["cards"].keys()) == (
        edition.board.cells.keys(),
        edition.cards.keys(),
    )


def test_any_id_gets_a_file_of_its_own_inside_the_folder():
    names = ["../up", "/up", "a_b", "a b", "a/b", "", "é" * 300, "é" * 301]
    things = dict.fromkeys(names, Thing(drawing(9, 9, "")))
    files, layout = picture_files(EditionArt(None, (), things, {}), None)
    assert list(json.loads(layout)["things"]) == names
    assert len({file.name for file in files}) == len(names)
    assert all(file.name.count("/") == 1 and len(file.name.encode()) < 255 for file in files)


@pytest.fixture
def edition(tmp_path):
    return read_edition(shutil.copytree(find_game("thieves").bundled, tmp_path / "box"))


def test_another_edition_is_printed_in_the_apps_language(edition, tmp_path):
    Image.new("RGB", (80, 80), "teal").save(edition.folder / "photo.jpg")
    cards = {**edition.cards, "teapot": edition.cards["teapot"]._replace(picture="photo.jpg")}
    edition_store.save_edition(replace(edition, board=None, cards=cards))
    settings.save(settings.Settings(language="fr"))
    output = tmp_path / "new/kit.pdf"
    assert (
        main(["print", "thieves", "--edition", str(edition.folder), "--paper", "Letter", "-o", str(output)])
        == 0
    )
    assert b"/DCTDecode" in output.read_bytes()
    with pypdfium2.PdfDocument(output) as document:
        assert (len(document), document[0].get_size()) == (12, pytest.approx((612, 792), abs=0.1))
        assert "Comment jouer" in document[1].get_textpage().get_text_bounded()


def test_cards_larger_than_the_paper_are_refused(edition, tmp_path, capsys):
    edition_store.save_edition(
        replace(edition, board=replace(edition.board, cell_mm=150, markers={}, traced=True))
    )
    assert main(["print", "thieves", "--edition", str(edition.folder), "-o", str(tmp_path / "kit.pdf")]) == 2
    assert "box: cards of 150 x 150 mm are too large" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ([], "say where the kit goes"),
        (["-o", "box"], "box: cannot be written: this is not a file"),
        (["--images", "box/edition.toml"], "a file stands where its folder should be"),
        (["-o", "kit.pdf", "--edition", "gone"], "gone: is not a folder"),
    ],
)
def test_bad_input_is_named(words, message, edition, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert main(["print", "thieves", *words]) == 2
    assert message in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == [edition.folder]
