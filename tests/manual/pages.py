"""The manual's pages, and the parts of Markdown that its tests look at."""

import re
from functools import cache
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
DOCS = ROOT / "docs"
PAGES = sorted([*ROOT.glob("*.md"), *DOCS.rglob("*.md")])
FRENCH = [page for page in PAGES if page.parent.name == "fr"]
_BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
_CODE = re.compile(r"`([^`]+)`")


def name_of(page):
    return str(page.relative_to(ROOT))


every_page = pytest.mark.parametrize("page", PAGES, ids=name_of)


@cache
def text(page):
    return page.read_text(encoding="utf-8")


def blocks(page, *languages):
    return [code for language, code in _BLOCK.findall(text(page)) if language in languages]


def prose(page):
    return _BLOCK.sub("", text(page))


def code_spans(page):
    return [" ".join(span.split()).replace("\\|", "|") for span in _CODE.findall(prose(page))]


def italics(page):
    found = re.findall(r"(?<![*\w])\*([^*\s][^*]*)\*(?![*\w])", _CODE.sub("", prose(page)))
    return [" ".join(words.split()) for words in found]


def headings(page):
    """Each as its level and its anchor, which is made as GitHub makes it."""
    found = re.findall(r"^(#+) (.+)$", prose(page), re.MULTILINE)
    return [(len(level), re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-")) for level, title in found]


def links(page):
    """Each link or picture within the project, as a path and an anchor."""
    found = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", _CODE.sub("", prose(page)))
    return [((page.parent / name).resolve() if name else page, anchor) for name, anchor in found]
