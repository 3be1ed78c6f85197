"""Who plays from now on: a late-comer, a bot that keeps a child's seat, more help or less."""

from functools import partial
from typing import Any

from companion.art.icons import badge
from companion.art.palette import LEAF
from companion.engine.events import STAND_IN, Player
from companion.engine.match import ChangeSeats
from companion.play.phrasebook import player_name
from companion.play.seating import newcomer
from companion.play.seats import is_child
from companion.ui import routes
from companion.ui.game import routes as game_routes
from companion.ui.screen import Context, Screen
from companion.ui.theme import DUSK, TOUCH, portrait
from companion.ui.widgets.art import Art
from companion.ui.widgets.buttons import Button, square
from companion.ui.widgets.layout import Box, Plate, Tiles, column, row, sized, space
from companion.ui.widgets.text import Text
from companion.words import _


class SeatsScreen(Screen):
    """Nothing changes until Done."""

    name = "seats"

    def __init__(self, context: Context, route: game_routes.Seats) -> None:
        super().__init__(context, route)
        self._running, self._players = route.running, list(route.running.setup.players)
        self._gone = route.running.gone
        self._seat = next(seat for seat in range(len(self._players)) if seat not in self._gone)

    def build(self) -> list[Any]:
        seats = [
            Button(f"seat-{seat}", partial(self._show, seat), badge(player.token), chosen=seat == self._seat)
            for seat, player in enumerate(self._players)
            if seat not in self._gone
        ]
        if len(self._players) < self._running.game.seats[-1]:
            seats.append(Button("add", self._add, "plus", colour=DUSK, pad=18))
        return [
            self.heading(
                "busts-in-silhouette", _("Who is playing?"), square("done", self._done, "yes", LEAF)
            ),
            sized(Tiles(seats), height=150 if portrait() else 84),
            self._choices(self._players[self._seat]),
        ]

    def _choices(self, player: Player) -> Box:
        choice = partial(Button, vertical=True, points=18)
        helps = [
            choice(
                f"help-{level}",
                partial(self._change, help=level, bot=None),
                phrase.picture,
                _(phrase.text),
                chosen=player.help == level and not player.bot,
            )
            for level, phrase in self._running.game.helps.items()
        ]
        for rule, phrase in self._running.game.own_rules.items():
            toggled = tuple(sorted({*player.rules} ^ {rule}))
            change, is_on = partial(self._change, rules=toggled), rule in player.rules
            helps.append(choice(f"rule-{rule}", change, phrase.picture, _(phrase.text), chosen=is_on))
        if self._running.setup.edition.board and is_child(player):
            away, words = partial(self._change, bot=STAND_IN), _("Away: the app keeps the seat")
            helps.append(choice("stand-in", away, "robot", words, chosen=player.bot == STAND_IN))
        who = row(
            space(), sized(Art(badge(player.token)), 40), Text(player_name(player), 24, left=True), space()
        )
        return Plate(column(sized(who, height=TOUCH), Tiles(helps, 1.15, largest=170)), colour=DUSK)

    def _show(self, seat: int) -> None:
        self._seat = seat
        self.refresh()

    def _change(self, **fields: Any) -> None:
        self._players[self._seat] = self._players[self._seat]._replace(**fields)
        self.refresh()

    def _add(self) -> None:
        player = newcomer(self._running.game, self.devices.family, self._players)
        self._players.append(player._replace(late=True))
        self._show(len(self._players) - 1)

    def _done(self) -> None:
        if tuple(self._players) != self._running.setup.players:
            for before, player in zip(self._running.setup.players, self._players, strict=False):
                if (before.help, before.rules) != (player.help, player.rules):
                    self.devices.family.set_help(player, self._running.game.id)
                    self.devices.remember_family()
            self._running.send(ChangeSeats(tuple(self._players)))
        self.navigator.back_to(routes.Play)
