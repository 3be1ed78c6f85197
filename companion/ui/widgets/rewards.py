"""What a game that has just ended gave each child."""

from companion.art import album as art
from companion.play.album import album_if_ready
from companion.play.rewards import earned_by
from companion.storage.family import Family
from companion.ui.widgets.art import Art
from companion.ui.widgets.layout import Box, row

_MOST_BADGES = 2


def rewards(family: Family, game: str, token: str) -> Box | None:
    """The sticker and the first new badges of whoever played the game of this id with this animal."""
    album = album_if_ready(family)
    for page in album.pages if album else ():
        if earned := earned_by(page, game, token):
            sticker, badges = earned
            medals = (Art(art.medal(one.picture, True)) for one in badges[:_MOST_BADGES])
            return row(Art(art.sticker(sticker)), *medals, gap=2)
    return None
