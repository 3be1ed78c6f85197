"""One seat: its animal and name, and either a child's help or a bot's level."""

from functools import partial
from typing import TYPE_CHECKING, Any

from companion.art.icons import badge
from companion.art.palette import BERRY, LEAF, PAPER
from companion.engine.events import TOKENS, Player
from companion.games.spec import Phrase
from companion.play.phrasebook import player_name
from companion.ui.screen import Screen
from companion.ui.screens.keyboard import KeyboardScreen
from companion.ui.theme import portrait
from companion.ui.widgets.buttons import Button, square
from companion.ui.widgets.layout import Tiles, row, sized
from companion.words import N_, _

if TYPE_CHECKING:
    from companion.ui.screens.players import PlayersScreen

BOTS = {
    "easy": Phrase("hatching-chick", N_("The app plays: easy")),
    "medium": Phrase("fox", N_("The app plays: medium")),
    "hard": Phrase("robot", N_("The app plays: hard")),
}


class SeatScreen(Screen):
    name = "seat"

    def __init__(self, players: "PlayersScreen", seat: int) -> None:
        super().__init__(players.app)
        self._players, self._seat = players, seat

    @property
    def _player(self) -> Player:
        return self._players.lineup.players[self._seat]

    def build(self) -> list[Any]:
        player, game = self._player, self._players.game
        name = Button("name", self._rename, "pencil", player_name(player), colour=PAPER, points=24)
        can_go = len(self._players.lineup.players) > game.seats[0]
        remove = square("remove", self._remove, "wastebasket", BERRY) if can_go else None
        top = sized(
            row(
                square("back", self.app.back, "back"),
                name,
                remove,
                square("done", self.app.back, "yes", LEAF),
            ),
            height=56,
        )
        tokens = [
            Button(f"token-{token}", partial(self._take, token), badge(token), chosen=token == player.token)
            for token in TOKENS
        ]
        helps = [
            self._choice(f"help-{level}", phrase, help=level, bot=None)
            for level, phrase in game.helps.items()
        ]
        bots = [
            self._choice(f"bot-{level}", phrase, help="none", bot=level) for level, phrase in BOTS.items()
        ]
        shape = 1.15 if portrait() else 1.4
        return [
            top,
            sized(Tiles(tokens), height=190 if portrait() else 110),
            Tiles(helps, 1.4),
            sized(Tiles(bots, shape), height=130),
        ]

    def _choice(self, name: str, phrase: Phrase, **fields: Any) -> Button:
        def choose() -> None:
            self._change(**fields)
            self.app.devices.say(_(phrase.text))

        chosen = self._player._replace(**fields) == self._player
        return Button(name, choose, phrase.picture, _(phrase.text), chosen=chosen, vertical=True, points=18)

    def _change(self, **fields: Any) -> None:
        players = list(self._players.lineup.players)
        players[self._seat] = self._player._replace(**fields)
        self._players.seat(tuple(players))
        self.refresh()

    def _take(self, token: str) -> None:
        """Whoever had that animal gets this seat's."""
        mine, players = self._player.token, self._players.lineup.players
        self._players.seat(
            tuple(other._replace(token=mine) if other.token == token else other for other in players)
        )
        self._change(token=token)

    def _rename(self) -> None:
        player = self._player
        self.app.open(
            KeyboardScreen(self.app, badge(player.token), player.name, lambda name: self._change(name=name))
        )

    def _remove(self) -> None:
        players = self._players.lineup.players
        self._players.seat(players[: self._seat] + players[self._seat + 1 :])
        self.app.back()
