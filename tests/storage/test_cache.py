import pytest

from companion.art.icons import die_face
from companion.art.raster import png
from companion.storage import cache, folders


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setattr(folders, "cache", lambda: tmp_path)


@pytest.mark.parametrize(
    "harm", [lambda raw: raw[:70], lambda raw: b"", lambda raw: raw[:90] + b"?" + raw[91:]]
)
def test_a_bad_picture_is_drawn_again(tmp_path, harm):
    whole = png(die_face(3), 40)
    (file,) = tmp_path.glob("pictures/*")
    file.write_bytes(harm(file.read_bytes()))
    assert png(die_face(3), 40) == whole == cache.load(file)


def test_the_decks_are_bounded(tmp_path, monkeypatch):
    monkeypatch.setitem(cache.MEGABYTES, "decks", 0.0025)
    for number in range(5):
        cache.store(tmp_path / "decks" / f"{number}.deck", bytes(1000))
    cache.bound()
    assert len(list(tmp_path.glob("decks/*"))) == 2
