"""What the tests of each game's script share."""

import re

from companion.words import _


def blanks(text):
    return set(re.findall(r"{(\w+)}", text))


def kinds(*tables):
    return {key.partition("+")[0] for table in tables for key in table}


def assert_short_and_in_french_too(text, longest=110):
    english, french = text.split(" | "), _(text, "fr").split(" | ")
    assert len(english) == len(french), text
    assert all(0 < len(wording) <= longest for wording in english + french), text
    assert {blank.removeprefix("a_") for blank in blanks(_(text, "fr"))} == {
        blank.removeprefix("a_") for blank in blanks(text)
    }
