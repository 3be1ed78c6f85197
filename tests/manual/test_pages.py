"""What the manual points to and quotes is really there."""

import pkgutil
import re
from functools import cache

import polib
import pytest

from companion.games import find_game
from companion.games.thieves.missions.catalogue import PLANS
from companion.words import _
from tests.manual.pages import (
    DOCS,
    FRENCH,
    PAGES,
    ROOT,
    code_spans,
    every_page,
    headings,
    italics,
    links,
    name_of,
    prose,
)

GLOSSARY = DOCS / "glossary.md"
PACKAGES = ("companion", "calibration", "hardware")
MADE_BY_THE_READER = re.compile(r"/(museum|carnival)\.po$|^calibration/(.*GAME\.json)?$")
NOT_AS_IT_IS_TODAY = ROOT / "CHANGELOG.md"


def linked(pages):
    return {target for page in pages for target, _anchor in links(page)}


@every_page
def test_every_link_leads_to_a_file_and_a_heading(page):
    for target, anchor in links(page):
        assert target.exists(), target
        assert not anchor or anchor in {name for _level, name in headings(target)}, f"{target}#{anchor}"


def test_each_readme_lists_the_pages_of_its_language():
    english, french = ROOT / "README.md", DOCS / "fr/README.md"
    assert set(PAGES) - set(FRENCH) - {english} - linked([english]) == set()
    assert set(FRENCH) - {french} - linked([french]) == set()


def test_every_picture_is_shown_somewhere():
    assert set((DOCS / "pictures").rglob("*.*")) - linked(PAGES) == set()


@pytest.mark.parametrize(("glossary", "level"), [(GLOSSARY, 3), (DOCS / "fr/glossaire.md", 2)])
def test_the_terms_that_pages_link_to_are_the_glossarys(glossary, level):
    pages = [page for page in PAGES if page.name not in ("glossary.md", "glossaire.md")]
    used = {anchor for page in pages for target, anchor in links(page) if target == glossary and anchor}
    assert used == {anchor for depth, anchor in headings(glossary) if depth == level}


def test_the_glossarys_names_are_in_the_code():
    files = (file for package in PACKAGES for file in (ROOT / package).rglob("*.py"))
    known = set(re.findall(r"\w+", "".join(file.read_text(encoding="utf-8") for file in files)))
    assert {span for span in code_spans(GLOSSARY) if span.isidentifier()} - known == set()


@pytest.mark.parametrize("page", sorted((DOCS / "playing").glob("*.md")), ids=name_of)
def test_a_parents_page_has_a_french_twin_with_the_same_sections_and_pictures(page):
    def outline(one, language):
        pictures = [target for target, _anchor in links(one) if target.suffix == ".webp"]
        assert {picture.parent.name for picture in pictures} <= {language}
        rows = len(re.findall(r"^\|", prose(one), re.MULTILINE))
        return [level for level, _anchor in headings(one)], [picture.name for picture in pictures], rows

    twin, _anchor = links(page)[0]
    assert twin in FRENCH and links(twin)[0][0] == page
    assert outline(twin, "fr") == outline(page, "en")


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("game", ["thieves", "police"])
def test_the_table_of_missions_has_the_games_titles_and_numbers(game, language):
    page = DOCS / f"playing/{game}-missions.md"
    page = links(page)[0][0] if language == "fr" else page
    rows = re.findall(r"^\| (\d+)\. (.+?) \|(.*)", prose(page), re.MULTILINE)
    titles = [(str(one.number), plain(_(one.title.text, language))) for one in find_game(game).missions]
    assert [(number, plain(title)) for number, title, _rest in rows] == titles
    if game == "thieves":
        sizes = [list(map(int, re.findall(r"\d+", rest))) for *_title, rest in rows]
        assert sizes == [[*plan.town, *plan.lane] for plan in PLANS.values()]


def plain(label):
    return " ".join(label.replace("’", "'").split())


@cache
def labels(language):
    """tests/test_words.py checks that these files hold exactly the messages of the code."""
    entries = (entry for file in ROOT.glob("companion/**/fr/*.po") for entry in polib.pofile(str(file)))
    return {plain(entry.msgstr if language == "fr" else entry.msgid) for entry in entries}


@every_page
def test_what_stands_in_italics_is_on_the_screen(page):
    assert set(map(plain, italics(page))) - labels("fr" if page in FRENCH else "en") == set()


@pytest.mark.parametrize("page", [page for page in PAGES if page != NOT_AS_IT_IS_TODAY], ids=name_of)
def test_every_path_and_module_that_a_page_names_exists(page):
    folders = "|".join((*PACKAGES, "constraints", "docs", "install", "tests", "tools", r"\.ci"))
    for word in (word for span in code_spans(page) for word in span.split()):
        if re.match(f"({folders})/", word) and not MADE_BY_THE_READER.search(word):
            pattern = re.sub(r"\b[A-Z]{4,}\b(?!\.md|\.txt)", "*", word.partition("::")[0].rstrip("/"))
            assert any(ROOT.glob(pattern)), word
        elif re.fullmatch(r"companion(\.\w+)+", word) and word != "companion.local":
            assert pkgutil.resolve_name(word)
