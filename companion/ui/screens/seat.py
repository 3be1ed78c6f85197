"""One seat: who sits there, as which animal, and with what help."""

from collections.abc import Callable
from functools import partial
from typing import Any

from companion.art.icons import badge
from companion.art.palette import BERRY, LEAF, PAPER
from companion.engine.events import Player
from companion.games.wording import Phrase
from companion.play.names import child_name
from companion.play.phrasebook import player_name
from companion.play.seating import BOTS
from companion.storage.family import GUEST, Child
from companion.ui import routes
from companion.ui.screen import Screen
from companion.ui.screens.children import ask_for_new_child
from companion.ui.theme import DUSK, portrait
from companion.ui.widgets.art import Art
from companion.ui.widgets.buttons import Button, square
from companion.ui.widgets.children import animal_tiles, child_picture
from companion.ui.widgets.layout import Plate, Tiles, along, row, sized, weighted
from companion.ui.widgets.pages import Pages
from companion.ui.widgets.text import Text
from companion.words import _


class SeatScreen(Screen):
    name = "seat"
    route: routes.Seat

    @property
    def _player(self) -> Player:
        return self.route.seating.lineup.players[self.route.seat]

    def build(self) -> list[Any]:
        seating, player = self.route.seating, self._player
        can_go = len(seating.lineup.players) > seating.game.seats[0]
        top = row(
            square("back", self.navigator.back, "back"),
            Text(player_name(player), 28, left=True),
            None if player.bot else square("name", self._name, "pencil", PAPER),
            square("remove", self._remove, "wastebasket", BERRY) if can_go else None,
            square("done", self.navigator.back, "yes", LEAF),
        )
        bots = [
            _choice(f"bot-{level}", partial(self._seat_bot, level), phrase, player.bot == level)
            for level, phrase in BOTS.items()
        ]
        animal = Text(_("As which animal?"), 20, left=True)
        level = seating.game.helps[player.help]
        has_help = not player.bot and (len(seating.game.helps) > 1 or seating.game.own_rules)
        to_help = self.navigator.link(routes.SeatHelp(seating, self.route.seat))
        helped = Button("help", to_help, level.picture, _(level.text), colour=DUSK)
        helped.add_widget(sized(Art("locked"), 34))
        return [
            sized(top, height=54),
            Plate(
                sized(Text(_("Who sits here?"), 20, left=True), height=26),
                Pages(self._people(), 12 if portrait() else 8, shape=1.15, largest=110),
                sized(Tiles(bots, 1.3 if portrait() else 2.6), height=110 if portrait() else 80),
                colour=DUSK,
                vertical=True,
                gap=4,
            ),
            sized(
                along(animal, weighted(animal_tiles(player.token, self._change_token), 2.4)),
                height=110 if portrait() else 64,
            ),
            sized(helped, height=54) if has_help else None,
        ]

    def _people(self) -> list[Callable[[], Any]]:
        tile, children = partial(Button, vertical=True, points=18, pad=4), self.devices.family.children
        people: list[Callable[[], Any]] = [
            partial(
                tile,
                f"child-{n}" if child.id != GUEST else "guest",
                partial(self._seat_child, child),
                child_picture(child),
                child_name(child) if child.id != GUEST else _("A guest"),
                chosen=child.id == self._player.child,
            )
            for n, child in enumerate([*children, Child(GUEST)])
        ]
        return [*people, partial(tile, "new-child", self._add_child, "plus", _("Add"))]

    def _name(self) -> None:
        """Naming a guest makes them one of the family's children."""
        family, player = self.devices.family, self._player
        if not family.knows(player.child):
            self._add_child()
            return

        def rename(name: str) -> None:
            family.change_child(family.child(player.child), name=name)
            self.devices.remember_family()
            self.route.seating.refresh()
            self.devices.say(player_name(self._player))

        self.navigator.open(routes.Keyboard(badge(player.token), player.name, rename))

    def _add_child(self) -> None:
        ask_for_new_child(
            self.context, partial(self.route.seating.seat_child, self.route.seat), self._player.token
        )

    def _change_token(self, token: str) -> None:
        self.route.seating.change_token(self.route.seat, token)
        self.refresh()

    def _seat_child(self, child: Child) -> None:
        self.route.seating.seat_child(self.route.seat, child)
        self.devices.say(player_name(self._player))
        self.refresh()

    def _seat_bot(self, level: str) -> None:
        self.route.seating.seat_bot(self.route.seat, level)
        self.devices.say(_(BOTS[level].text))
        self.refresh()

    def _remove(self) -> None:
        self.route.seating.remove_player(self.route.seat)
        self.navigator.back()


class SeatHelpScreen(Screen):
    name = "seat-help"
    route: routes.SeatHelp

    def build(self) -> list[Any]:
        game, player = self.route.seating.game, self.route.seating.lineup.players[self.route.seat]
        helps = [
            _choice(f"help-{level}", partial(self._change, phrase, help=level), phrase, player.help == level)
            for level, phrase in game.helps.items()
        ]
        rules = [
            Button(
                f"own-{rule}",
                partial(self._change, phrase, rules=tuple(sorted({*player.rules} ^ {rule}))),
                phrase.picture,
                _(phrase.text),
                chosen=rule in player.rules,
            )
            for rule, phrase in game.own_rules.items()
        ]
        title = _("Help for {player}").format(player=player_name(player))
        return [
            self.heading("light-bulb", title, square("done", self.navigator.back, "yes", LEAF)),
            Tiles(helps, 1.15, largest=190),
            sized(Text(_("Rules for this child alone"), 20, left=True), height=30) if rules else None,
            *(sized(rule, height=64) for rule in rules),
        ]

    def _change(self, phrase: Phrase, **fields: Any) -> None:
        self.route.seating.change_help(self.route.seat, **fields)
        self.devices.remember_family()
        self.devices.say(_(phrase.text))
        self.refresh()


def _choice(name: str, choose: Callable[[], object], phrase: Phrase, chosen: bool) -> Button:
    return Button(
        name, choose, phrase.picture, _(phrase.text), chosen=chosen, vertical=True, points=18, pad=5
    )
