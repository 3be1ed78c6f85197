"""Figures as a vector PDF, through Typst."""

import io
import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import pypdf
import typst
from pypdf.generic import NameObject

from companion.art.picture import FONTS, Picture
from companion.engine.errors import BadInput
from companion.printing.figure import Figure, TextBox


def to_pdf(pages: Sequence[Figure], title: str, language: str) -> bytes:
    """The template gets everything as data, so no edition's words can become Typst code."""
    numbers: dict[str, int] = {}

    def describe(item: Picture | TextBox | Figure) -> dict[str, Any]:
        if isinstance(item, Picture):
            return {"mm": item.mm, "picture": numbers.setdefault(item.svg, len(numbers))}
        if isinstance(item, TextBox):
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
        pdf = typst.compile(
            Path(__file__).with_name("pages.typ"),
            font_paths=[FONTS["regular"].parent],
            ignore_system_fonts=True,
            sys_inputs={"kit": json.dumps(kit)},
            pdf_tags=False,
        )
    except typst.TypstError as error:
        raise BadInput(f"one of the edition's pictures cannot be printed: {error.message}") from error
    return _with_print_preferences(pdf)


def _with_print_preferences(pdf: bytes) -> bytes:
    """A shrunken board no longer fits its cards, and a sheet that is to be cut up can have only one side."""
    writer, output = pypdf.PdfWriter(clone_from=io.BytesIO(pdf)), io.BytesIO()
    writer.pdf_header = pdf.partition(b"\n")[0]
    preferences = writer.create_viewer_preferences()
    for key, value in (("/PrintScaling", "/None"), ("/Duplex", "/Simplex")):
        preferences[NameObject(key)] = NameObject(value)
    writer.write(output)
    return output.getvalue()
