"""The faces of those who speak.

A face is one SVG file. Each part that belongs to some moods only has their names as its `class`, and
`display="none"` unless `calm` is among them. Any other picture will do too, and looks the same in every mood.
"""

from collections.abc import Mapping
from functools import cache
from typing import Literal, TypeAlias, cast

from companion.art.picture import Picture, emoji

Mood: TypeAlias = Literal["calm", "glad", "sly", "alarmed", "sorry"]
"""A sly face is also the one that whispers."""
NARRATOR = "cast-narrator"


@cache
def face(name: str, mood: Mood = "calm") -> Picture:
    picture = emoji(name)
    style = f"<style>.calm{{display:none}}.{mood}{{display:inline}}</style>"
    return picture._replace(svg=f"{picture.svg.rpartition('</svg>')[0]}{style}</svg>")


def by_mood(**kinds: str) -> Mapping[str, Mood]:
    """From `glad="won found"` to the mood of each of those kinds of line."""
    return {kind: cast(Mood, mood) for mood, names in kinds.items() for kind in names.split()}
