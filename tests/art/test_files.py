import pytest
from PIL import Image

from companion.art import files
from companion.art.files import picture_file
from companion.art.raster import pixels
from companion.engine.errors import BadInput

SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 1">{}</svg>'


def test_a_drawing_keeps_its_shape_inside_the_size(tmp_path):
    file = tmp_path / "wide.SVG"
    file.write_text(SVG.format('<rect width="2" height="1" fill="red"/>'))
    drawn = pixels(picture_file(file, 40), 1)
    assert drawn.shape == (40, 40, 4)
    assert (list(drawn[20, 1]), drawn[2, 20, 3]) == ([0, 0, 255, 255], 0)


def test_a_photograph_is_turned_by_its_exif_tag_and_keeps_its_shape(tmp_path):
    photo, tags = Image.new("RGB", (200, 100), "blue"), Image.Exif()
    photo.paste("red", (0, 0, 100, 100))
    tags[0x0112] = 6
    photo.save(tmp_path / "été 1.JPG", exif=tags)
    picture = picture_file(tmp_path / "été 1.JPG", 40)
    assert picture.mm == (20, 40)
    assert pixels(picture, 1)[5, 10, 2] > 240


@pytest.mark.parametrize("mode", ["L", "P", "LA", "RGBA", "I;16"])
def test_a_photograph_of_any_mode_fills_a_given_size(tmp_path, mode):
    Image.new("RGB", (30, 30), "white").convert("L").convert(mode).save(tmp_path / "card.png")
    assert pixels(picture_file(tmp_path / "card.png", (40, 20)), 1)[1:-1, 1:-1].min() > 240


def test_a_large_photograph_is_kept_no_sharper_than_print_needs(tmp_path):
    Image.effect_noise((2000, 2000), 60).save(tmp_path / "card.jpg")
    assert len(picture_file(tmp_path / "card.jpg", 42).svg) < 300_000


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.svg", "<svg", "line 1: is not valid SVG"),
        ("a.svg", "<html/>", "is not an SVG drawing"),
        ("a.svg", '<?xml version="1.0" encoding="nonsense"?><svg/>', "is not valid SVG"),
        ("a.svg", SVG.format('<image href="other.png"/>'), "links to another file"),
        ("a.svg", SVG.format("<text>Hello</text>"), "convert the text to paths"),
        ("a.svg", '<!DOCTYPE svg [<!ENTITY a "b">]>' + SVG, "declares an XML entity"),
        ("a.svg", SVG.format("<g>" * 99 + "</g>" * 99), "limit of 64 levels"),
        ("a.svg", " " * (files.MAX_SVG_BYTES + 1), "limit of 2 MiB"),
        ("a.jpg", "no picture", "is not a JPEG, PNG, HEIC or AVIF picture"),
        ("a.png", None, "no such picture"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_an_unusable_file_is_named_with_the_cause(tmp_path, name, content, cause):
    if content is not None:
        (tmp_path / name).write_text(content)
    with pytest.raises(BadInput, match=cause) as refused:
        picture_file(tmp_path / name, 42)
    assert refused.value.path == tmp_path / name


def test_a_photograph_past_the_pixel_limit_is_refused(tmp_path):
    Image.new("1", (12000, 11000)).save(tmp_path / "huge.png")
    with pytest.raises(BadInput, match="120 million pixels"):
        picture_file(tmp_path / "huge.png", 42)
