"""One seat: its animal and name, and either a child's help or a bot's level."""

from functools import partial
from typing import Any

from companion.art.icons import badge
from companion.art.palette import BERRY, LEAF, PAPER
from companion.engine.events import TOKENS, Player
from companion.games.wording import Phrase
from companion.play.phrasebook import player_name
from companion.play.seating import BOTS
from companion.ui import routes
from companion.ui.screen import Screen
from companion.ui.theme import portrait
from companion.ui.widgets.buttons import Button, square
from companion.ui.widgets.layout import Tiles, row, sized
from companion.words import _


class SeatScreen(Screen):
    name = "seat"
    route: routes.Seat

    @property
    def _player(self) -> Player:
        return self.route.seating.lineup.players[self.route.seat]

    def build(self) -> list[Any]:
        player, game = self._player, self.route.seating.game
        keyboard = routes.Keyboard(badge(player.token), player.name, lambda name: self._change(name=name))
        name = Button(
            "name", self.navigator.link(keyboard), "pencil", player_name(player), colour=PAPER, points=24
        )
        can_go = len(self.route.seating.lineup.players) > game.seats[0]
        remove = square("remove", self._remove, "wastebasket", BERRY) if can_go else None
        top = sized(
            row(
                square("back", self.navigator.back, "back"),
                name,
                remove,
                square("done", self.navigator.back, "yes", LEAF),
            ),
            height=56,
        )
        tokens = [
            Button(
                f"token-{token}",
                partial(self._change, token=token),
                badge(token),
                chosen=token == player.token,
            )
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
            self.devices.say(_(phrase.text))

        chosen = self._player._replace(**fields) == self._player
        return Button(name, choose, phrase.picture, _(phrase.text), chosen=chosen, vertical=True, points=18)

    def _change(self, **fields: Any) -> None:
        self.route.seating.change_player(self.route.seat, **fields)
        self.refresh()

    def _remove(self) -> None:
        self.route.seating.remove_player(self.route.seat)
        self.navigator.back()
