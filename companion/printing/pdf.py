"""Figures as a vector PDF, through Typst."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import typst

from companion.art.picture import FONTS, Picture
from companion.engine.errors import BadInput
from companion.printing.figure import Figure, Words


def to_pdf(pages: Sequence[Figure], title: str, language: str) -> bytes:
    """The template gets everything as data, so no edition's words can become Typst code."""
    numbers: dict[str, int] = {}

    def describe(item: Picture | Words | Figure) -> dict[str, Any]:
        if isinstance(item, Picture):
            return {"mm": item.mm, "picture": numbers.setdefault(item.svg, len(numbers))}
        if isinstance(item, Words):
            return item._asdict()
        parts = [part._asdict() | {"item": describe(part.item)} for part in item.parts]
        return {"mm": item.mm, "clipped": item.clipped, "corner": item.corner, "parts": parts}

    kit = {
        "title": title,
        "language": language,
        "pages": list(map(describe, pages)),
        "pictures": list(numbers),
    }
    try:
        return typst.compile(
            Path(__file__).with_name("pages.typ"),
            font_paths=[FONTS["regular"].parent],
            ignore_system_fonts=True,
            sys_inputs={"kit": json.dumps(kit)},
            pdf_tags=False,
        )
    except typst.TypstError as error:
        raise BadInput(f"one of the edition's pictures cannot be printed: {error.message}") from error
