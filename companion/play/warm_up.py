"""Makes our decks and boards ahead of the first game, whose camera would otherwise wait for them.

The installers run it: `python -m companion.play.warm_up`.
"""

from companion.games import OUR_IDS, find_game
from companion.games.editions import open_edition
from companion.vision.board import board_model
from companion.vision.cards import deck_for
from companion.words import LANGUAGES


def fill_cache() -> None:
    for game in map(find_game, OUR_IDS):
        for edition in (open_edition(game, folder) for folder in {None, game.first}):
            arts = [game.art(edition, language) for language in LANGUAGES]
            deck_for(edition, *arts)
            for art in arts:
                board_model(edition, art)


if __name__ == "__main__":
    fill_cache()
