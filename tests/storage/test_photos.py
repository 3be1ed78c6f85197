import random
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from companion.engine.errors import BadInput
from companion.storage import photos
from companion.storage.photos import photos_in, read_photo


def flag():
    """Red on the left, blue on the right."""
    picture = Image.new("RGB", (64, 32), "blue")
    picture.paste("red", (0, 0, 32, 32))
    return picture


def test_the_exif_tag_turns_the_picture(tmp_path):
    exif = Image.Exif()
    exif[0x0112] = 6
    flag().save(tmp_path / "été 1.JPG", exif=exif)
    image = read_photo(tmp_path / "été 1.JPG")
    assert image.shape == (64, 32, 3)
    assert image[4, 16].tolist() == pytest.approx([0, 0, 255], abs=4)


@pytest.mark.parametrize(
    ("mode", "colour", "name", "expected"),
    [
        ("L", 90, "a.jpeg", [90, 90, 90]),
        ("I;16", 90 * 256, "a.png", [90, 90, 90]),
        ("RGBA", (0, 0, 0, 0), "a.png", [255, 255, 255]),
        ("LA", (0, 128), "a.png", [127, 127, 127]),
        ("CMYK", (255, 0, 0, 0), "a.jpg", [255, 255, 0]),
        ("P", (200, 10, 20), "a.gif", [20, 10, 200]),
    ],
)
def test_every_kind_of_pixel_becomes_blue_green_red(tmp_path, mode, colour, name, expected):
    Image.new(mode, (8, 8), colour).save(tmp_path / name)
    assert read_photo(tmp_path / name)[3, 3].tolist() == pytest.approx(expected, abs=2)


@pytest.mark.parametrize("name", ["big.jpg", "big.png"])
def test_a_phone_sized_picture_is_shrunk_on_request(tmp_path, name):
    flag().resize((2000, 1000), Image.Resampling.NEAREST).save(tmp_path / name)
    assert read_photo(tmp_path / name, enough=480).shape == (250, 500, 3)


def test_what_cannot_be_read_is_named(tmp_path, monkeypatch):
    flag().save(tmp_path / "whole.png")
    (tmp_path / "cut.png").write_bytes((tmp_path / "whole.png").read_bytes()[:70])
    (tmp_path / "empty.jpg").touch()
    (tmp_path / "phone.HEIC").write_bytes(b"\0\0\0\x18ftypheic")
    causes = {
        "cut.png": "damaged",
        "empty.jpg": "not a JPEG",
        "phone.HEIC": "damaged",
        "none.jpg": "no such",
    }
    for name, cause in causes.items():
        with pytest.raises(BadInput, match=f"{name}: .*{cause}"):
            read_photo(tmp_path / name)
    with pytest.raises(BadInput, match="not a file"):
        read_photo(tmp_path)
    monkeypatch.setattr(photos, "MAX_PIXELS", 2000)
    with pytest.raises(BadInput, match="million pixels"):
        read_photo(tmp_path / "whole.png")


@pytest.mark.parametrize("name", ["a.jpg", "a.png", "a.webp"])
def test_a_damaged_picture_is_refused_or_read(tmp_path, name):
    chance, path = random.Random(0), tmp_path / name
    flag().save(path)
    whole, refused = path.read_bytes(), 0
    for _ in range(60):
        data = bytearray(whole)
        data[chance.randrange(len(data))] = chance.randrange(256)
        path.write_bytes(data)
        try:
            image = read_photo(path)
        except BadInput:
            refused += 1
        else:
            assert (image.dtype, image.shape[2]) == (np.uint8, 3)
    assert refused


def test_files_that_systems_leave_behind_are_no_photographs(tmp_path):
    for name in (".DS_Store", "Thumbs.db", "._b.jpg", "b.JPG", "a é.jpeg", "notes.txt"):
        (tmp_path / name).touch()
    assert [path.name for path in photos_in(tmp_path)] == ["a é.jpeg", "b.JPG"]


@pytest.mark.parametrize("name", ["card.avif", "card.jpg", "card"])
@pytest.mark.parametrize("mode", ["RGB", "RGBA", "L"])
def test_avif_is_read_under_any_name(tmp_path, name, mode):
    flag().convert(mode).save(tmp_path / name, "AVIF", quality=95)
    expected = [76, 76, 76] if mode == "L" else [0, 0, 255]
    assert photos_in(tmp_path) == [tmp_path / name]
    assert read_photo(tmp_path / name)[16, 8].tolist() == pytest.approx(expected, abs=6)


@pytest.mark.parametrize("name", ["IMG_1.HEIC", "IMG_1.jpg", "IMG_1.dat"])
def test_heic_is_read_under_any_name(tmp_path, name):
    (tmp_path / name).write_bytes((Path(__file__).parent / "flag.heic").read_bytes())
    assert photos_in(tmp_path) == [tmp_path / name]
    assert read_photo(tmp_path / name)[16, 8].tolist() == pytest.approx([0, 0, 255], abs=8)


def test_a_grey_picture_of_sixteen_bits_keeps_its_greys_as_a_card(tmp_path):
    from companion.art.files import picture_file
    from companion.art.raster import pixels

    Image.fromarray(np.tile(np.linspace(0, 65535, 64).astype(np.uint16), (64, 1))).save(tmp_path / "a.png")
    drawn = pixels(picture_file(tmp_path / "a.png", 32), 2)
    assert drawn[32, [8, 32, 56], 0].tolist() == pytest.approx([32, 129, 226], abs=6)
