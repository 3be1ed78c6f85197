"""What a won game leaves in the children's albums."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from companion.art.picture import EditionArt
from companion.art.raster import png
from companion.engine.events import Player
from companion.engine.outcome import outcome_of
from companion.engine.rules import Setup, View
from companion.games.spec import Game
from companion.play.seats import is_child
from companion.storage import album

_PIXELS = 192


def record_game(game: Game, setup: Setup, art: EditionArt, views: Sequence[View], seed: int) -> None:
    """Only what the whole table saw. A game that is won again after an undo is recorded once."""
    finds, things = game.finds(views), {**art.cards, **art.pieces}
    outcome = outcome_of(views[-1])
    parts = tuple(
        album.Part(
            player.token,
            player.name,
            outcome is not None and seat in outcome.winners,
            tuple(
                album.keep_picture(png(things[name].picture, _PIXELS))
                for name in finds.get(seat, ())
                if name in things
            ),
        )
        for seat, player in enumerate(setup.players)
        if is_child(player)
    )
    album.add({f"{game.id}-{seed}": album.Played(game.id, parts)})


class Page(NamedTuple):
    """One child's."""

    player: Player
    played: int
    won: int
    found: list[str]
    """The newest first, each once."""

    def is_of(self, player: Player) -> bool:
        return album.Part(self.player.token, self.player.name, False, ()).is_of(player)


def pages(games: Iterable[album.Played]) -> list[Page]:
    """Each child has the name and the animal of its latest game."""
    parts: dict[Player, list[album.Part]] = {}
    for game in reversed(list(games)):
        for part in game.parts:
            owner = next(filter(part.is_of, parts), Player(part.token, part.name))
            parts.setdefault(owner, []).append(part)
    return [
        Page(
            player,
            len(its),
            sum(part.won for part in its),
            list(dict.fromkeys(picture for part in its for picture in part.found)),
        )
        for player, its in parts.items()
    ]
