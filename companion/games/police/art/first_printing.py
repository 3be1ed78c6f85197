"""The words on the first kits' radio cards, where today's differ. Those kits are still read."""

from companion.engine.edition import Card

_FIRST_WORDS = {
    "But he left a clue to the building.": "Turn up a new hideout card.",
    "But he left a clue to the colour.": "Turn up a new fingerprint card.",
    "Here is a clue to the building.": "Everyone sees the hideout card.",
    "Mais il a laissé un indice sur le bâtiment.": "Retourne une nouvelle carte cachette.",
    "Mais il a laissé un indice sur la couleur.": "Retourne une nouvelle carte empreintes.",
    "Voici un indice sur le bâtiment.": "Tout le monde voit la carte cachette.",
}


def as_first_printed(card: Card) -> Card:
    for today, first in _FIRST_WORDS.items():
        card = card._replace(en=card.en.replace(today, first), fr=card.fr.replace(today, first))
    return card
