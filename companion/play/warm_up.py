"""Makes our decks and boards ahead of the first game, whose camera would otherwise wait for them.

The installers run it: `python -m companion.play.warm_up`. With `--voices` it records Piper's lines instead.
"""

import sys
from contextlib import closing

from companion.games import OUR_IDS, find_game
from companion.games.editions import open_edition
from companion.play.rehearsal import rehearse_unnamed
from companion.speech.synthesiser import Synthesiser
from companion.speech.voice import sentences
from companion.vision.board import board_model
from companion.vision.cards import deck_for
from companion.words import LANGUAGES, set_language


def fill_cache() -> None:
    for game in map(find_game, OUR_IDS):
        for edition in (open_edition(game, folder) for folder in {None, game.first}):
            arts = [game.art(edition, language) for language in LANGUAGES]
            deck_for(edition, *arts)
            for art in arts:
                board_model(edition, art)


def record_lines() -> None:
    """Those that hold no player's name, which a Pi is too slow to make as a first game goes."""
    with closing(Synthesiser()) as synthesiser:
        for language in filter(synthesiser.model, LANGUAGES):
            set_language(language)
            for sentence in sentences(rehearse_unnamed()):
                synthesiser.clip(sentence, language, lambda: False)


if __name__ == "__main__":
    record_lines() if "--voices" in sys.argv else fill_cache()
