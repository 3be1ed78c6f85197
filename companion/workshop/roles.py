"""A game's marks for cells and effects for cards, as the workshop shows them."""

from companion.art.icons import badge, icon
from companion.art.picture import Picture
from companion.games.wording import Role
from companion.workshop.own_edition import OwnEdition


def picture_of(own: OwnEdition, role: Role) -> Picture:
    teaching = own.game.teaching
    if role.value and role.id in teaching.by_token:
        return badge(role.value)
    piece = teaching.grouped.get(role.value)
    return own.stock.pieces[piece].picture if piece else icon(role.phrase.picture)


def effect_of(own: OwnEdition, card: str) -> Role | None:
    taught = own.edition.cards[card]
    return next((role for role in own.game.effects if role[:2] == (taught.effect, taught.value)), None)
