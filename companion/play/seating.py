"""A game's line-up, while the family is choosing it."""

from math import ceil
from pathlib import Path
from typing import Any

from companion.engine.events import TOKENS, Player
from companion.games.editions import is_first
from companion.games.parts import BOT_LEVELS
from companion.games.spec import FIRST, Game
from companion.games.wording import Phrase
from companion.storage.family import Family, Lineup
from companion.words import N_

BOTS = {
    "easy": Phrase("hatching-chick", N_("The app plays: easy")),
    "medium": Phrase("fox", N_("The app plays: medium")),
    "hard": Phrase("robot", N_("The app plays: hard")),
}


_YOUNGEST, _UNAIDED = 4, 8
"""The ages that get a game's strongest help, and none."""


def help_for(game: Game, age: int | None) -> str:
    levels, years = list(game.helps), min(max(_UNAIDED if age is None else age, _YOUNGEST), _UNAIDED)
    return levels[ceil((_UNAIDED - years) / (_UNAIDED - _YOUNGEST) * (len(levels) - 1))]


class Seating:
    def __init__(self, game: Game, family: Family, edition: Path | None = None) -> None:
        """It starts as the remembered line-up, less anything that this game does not have."""
        self.game, self._family, self.lineup = game, family, family.lineup(game.id)
        self.mission = 0
        if game.id not in family.lineups and family.ages:
            self.change(players=tuple(self._newcomer(token) for token in family.ages if token in TOKENS))
        players = tuple(
            player._replace(
                help=player.help if player.help in game.helps else "none",
                bot=player.bot if player.bot in BOT_LEVELS else None,
            )
            for player in self.lineup.players[: game.seats[-1]]
        )
        self.change(
            players=players if len(players) in game.seats else Lineup().players,
            options=tuple(option for option in self.lineup.options if option in game.options),
            edition=(FIRST if is_first(edition) else str(edition.absolute()))
            if edition
            else self.lineup.edition,
        )

    def change(self, **fields: Any) -> None:
        self.lineup = self.lineup._replace(**fields)

    def add_player(self) -> None:
        taken = {player.token for player in self.lineup.players}
        token = next(token for token in TOKENS if token not in taken)
        self.change(players=(*self.lineup.players, self._newcomer(token)))

    def _newcomer(self, token: str) -> Player:
        return self._family.named(Player(token, help=help_for(self.game, self._family.ages.get(token))))

    def remove_player(self, seat: int) -> None:
        self.change(players=self.lineup.players[:seat] + self.lineup.players[seat + 1 :])

    def change_player(self, seat: int, **fields: Any) -> None:
        """Whoever had a token that is taken gets this seat's."""
        old, token = self.lineup.players[seat], fields.get("token")
        players = [
            one._replace(token=old.token) if one.token == token else one for one in self.lineup.players
        ]
        players[seat] = old._replace(**fields)
        self.change(players=tuple(players))
