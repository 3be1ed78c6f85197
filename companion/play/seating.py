"""A game's line-up, while the family is choosing it."""

from collections.abc import Sequence
from math import ceil
from pathlib import Path
from typing import Any

from companion.engine.events import TOKENS, Player
from companion.games import working_games
from companion.games.editions import is_first
from companion.games.parts import BOT_LEVELS
from companion.games.spec import FIRST, SHORT, Game
from companion.games.wording import Phrase
from companion.storage.family import GUEST, Child, Family, Lineup
from companion.words import N_

BOTS = {
    "easy": Phrase("hatching-chick", N_("The app plays: easy")),
    "medium": Phrase("fox", N_("The app plays: medium")),
    "hard": Phrase("robot", N_("The app plays: hard")),
}

_YOUNGEST, _UNAIDED = 4, 8
"""The ages that get a game's strongest help, and none."""
YOUNG = 6
"""Up to this age a child may get a game's easier rules, and the table gets the short game."""


def help_for(game: Game, age: int | None) -> str:
    levels, years = list(game.helps), min(max(_UNAIDED if age is None else age, _YOUNGEST), _UNAIDED)
    return levels[ceil((_UNAIDED - years) / (_UNAIDED - _YOUNGEST) * (len(levels) - 1))]


def is_young(child: Child) -> bool:
    return child.age is not None and child.age <= YOUNG


def player_for(game: Game, family: Family, child: Child) -> Player:
    """With the help that the parent has set, or else the help for their age.

    The strongest help and the easier rules each make a race even, so a child does not get both.
    """
    level = help_for(game, child.age)
    has_most_help = level != "none" and level == help_for(game, _YOUNGEST)
    rules = tuple(game.own_rules) if is_young(child) and not has_most_help else ()
    return family.with_help(child.player._replace(help=level, rules=rules), game.id)


def newcomer(game: Game, family: Family, players: Sequence[Player]) -> Player:
    """The first child who is not at the table, or else a guest, with an animal that is free."""
    seated, taken = {player.child for player in players}, {player.token for player in players}
    child = next((child for child in family.children if child.id not in seated), Child(GUEST))
    token = next(token for token in (child.token, *TOKENS) if token not in taken)
    return player_for(game, family, child)._replace(token=token)


def change_age(family: Family, child: Child, age: int) -> None:
    """Change a child's age. Their help changes with it, in each game where the parent has not set it."""
    family.change_child(child, age=age)
    for game_id, lineup in sorted(family.lineups.items(), key=lambda item: item[1].revision):
        if game := working_games().get(game_id):
            grown = player_for(game, family, family.child(child.id))
            players = (
                grown._replace(token=one.token) if one.child == child.id else one for one in lineup.players
            )
            family.remember(game_id, lineup._replace(players=tuple(players)))


class Seating:
    def __init__(self, game: Game, family: Family, edition: Path | None = None) -> None:
        """It starts as the remembered line-up, less anything that this game does not have."""
        self.game, self._family, self.lineup = game, family, family.lineup(game.id)
        self.mission = 0
        """0 for the rulebook's game."""
        self.more_time = False
        self._length_chosen = family.has_played(game.id)
        if not family.has_played(game.id):
            self._seat_the_family()
        if (
            game.id not in family.lineups
            and game.first
            and FIRST in (one.edition for one in family.lineups.values())
        ):
            self.change(edition=FIRST)
        self._seat(self.lineup.players[: game.seats[-1]])
        while len(self.lineup.players) < game.seats[0]:
            self.add_player()
        self.change(options=tuple(option for option in self.lineup.options if option in game.options))
        if edition:
            self.change(edition=FIRST if is_first(edition) else str(edition.absolute()))

    def _seat_the_family(self) -> None:
        """Seat those who played last, in any game, or else every child.

        A lone child gets a bot to play with.
        """
        family, players = self._family, list[Player]()
        last = max(family.lineups, key=lambda game_id: family.lineups[game_id].revision, default="")
        seated = [one for one in family.lineup(last).players if family.knows(one.child)]
        for one in seated:
            players.append(player_for(self.game, family, family.child(one.child))._replace(token=one.token))
        for _child in [] if seated else family.children[: self.game.seats[-1]]:
            players.append(newcomer(self.game, family, players))
        if len(players) == 1:
            players.append(Player(newcomer(self.game, self._family, players).token, bot="medium"))
        self.change(players=tuple(players) or Lineup().players)

    def change(self, **fields: Any) -> None:
        self.lineup = self.lineup._replace(**fields)

    def keep_box(self, edition: str) -> None:
        """Open on this box from now on, even if no game is begun with it today."""
        self.change(edition=edition)
        lineup = self._family.lineups.get(self.game.id, Lineup(players=()))
        self._family.remember(self.game.id, lineup._replace(edition=edition))

    def choose_length(self, short: bool) -> None:
        self._length_chosen = True
        self._set_short(short)

    def refresh(self) -> None:
        """After the parent has renamed, merged or removed a child."""
        self._seat(self._family.up_to_date(self.lineup.players, self.game.id))

    def add_player(self) -> None:
        self._seat((*self.lineup.players, newcomer(self.game, self._family, self.lineup.players)))

    def remove_player(self, seat: int) -> None:
        self._seat(self.lineup.players[:seat] + self.lineup.players[seat + 1 :])

    def change_token(self, seat: int, token: str) -> None:
        """Whoever had that animal gets this seat's. Names and help stay with the children."""
        swap = {token: self.lineup.players[seat].token, self.lineup.players[seat].token: token}
        self._seat([one._replace(token=swap.get(one.token, one.token)) for one in self.lineup.players])

    def seat_child(self, seat: int, child: Child) -> None:
        """A child who is at the table already changes places with this seat's player."""
        players = list(self.lineup.players)
        other = next((n for n, one in enumerate(players) if one.child == child.id != GUEST), None)
        if other is None:
            players[seat] = player_for(self.game, self._family, child)._replace(token=players[seat].token)
        else:
            players[seat], players[other] = players[other], players[seat]
        self._seat(players)

    def seat_bot(self, seat: int, level: str) -> None:
        self._put(seat, Player(self.lineup.players[seat].token, bot=level))

    def change_help(self, seat: int, **fields: Any) -> None:
        """Change a seat's `help` or `rules`. A child keeps them for later games."""
        self._put(seat, self.lineup.players[seat]._replace(**fields))
        self._family.set_help(self.lineup.players[seat], self.game.id)

    def _put(self, seat: int, player: Player) -> None:
        self._seat((*self.lineup.players[:seat], player, *self.lineup.players[seat + 1 :]))

    def _seat(self, players: Sequence[Player]) -> None:
        before = {player.child for player in self.lineup.players}
        self.change(players=tuple(map(self._fit, players)))
        young = {player.child for player in players if is_young(self._family.child(player.child))}
        if young and (not self._length_chosen or young - before):
            self._set_short(True)

    def _fit(self, player: Player) -> Player:
        return player._replace(
            help=player.help if player.help in self.game.helps else "none",
            bot=player.bot if player.bot in BOT_LEVELS else None,
            rules=tuple(rule for rule in player.rules if rule in self.game.own_rules),
        )

    def _set_short(self, short: bool) -> None:
        wanted = {SHORT} & self.game.options.keys() if short else set()
        self.change(options=tuple(sorted({*self.lineup.options} - {SHORT} | wanted)))
