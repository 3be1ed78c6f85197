"""Every screen, at every size and in both languages."""

import pytest

from companion.words import LANGUAGES

pytestmark = pytest.mark.parametrize("language", LANGUAGES)


def test_the_menus(family, language):
    we = family(language=language)
    we.check_look()
    for path in (
        ["settings"],
        ["back", "switch-off"],
        ["no", "new-police", "add", "add", "add", "add"],
        ["rules", "rule-short"],
        ["back", "box"],
        ["back", "how-to"],
        ["back", "back", "new-thieves", "seat-0"],
        ["name"],
    ):
        we.tap(*path)
        we.check_look()
