"""Who plays, with which box and which house rules."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from companion.art.icons import badge
from companion.art.palette import LEAF, PAPER
from companion.engine.events import TOKENS, Player
from companion.games.spec import Game
from companion.play.phrasebook import player_name
from companion.storage.edition_store import own_editions
from companion.ui.screen import Screen
from companion.ui.screens.book import how_to_screen
from companion.ui.screens.seat import BOTS, SeatScreen
from companion.ui.screens.starting import lineup_for, start_lineup
from companion.ui.theme import DUSK, portrait
from companion.ui.widgets.art import Art
from companion.ui.widgets.buttons import Button, square
from companion.ui.widgets.layout import Box, Tiles, column, row, sized, space, weighted
from companion.ui.widgets.pages import Pages
from companion.ui.widgets.text import Text
from companion.words import _

if TYPE_CHECKING:
    from companion.ui.app import App


class PlayersScreen(Screen):
    name = "players"

    def __init__(self, app: "App", game: Game) -> None:
        super().__init__(app)
        self.game, self.lineup = game, lineup_for(app, game)

    def build(self) -> list[Any]:
        app, game, lineup = self.app, self.game, self.lineup
        seats = [self._seat(seat, player) for seat, player in enumerate(lineup.players)]
        if len(seats) < game.seats[-1]:
            seats.append(Button("add", self._add, "plus", _("One more"), colour=DUSK, vertical=True, pad=20))
        rules = Button(
            "rules",
            lambda: app.open(HouseRulesScreen(self)),
            "scroll",
            _("House rules"),
            chosen=bool(lineup.options),
            points=17,
        )
        box = Button(
            "box",
            lambda: app.open(BoxScreen(self)),
            "package",
            _("Which box?"),
            chosen=bool(lineup.edition),
            points=17,
        )
        guide = Button(
            "guide", self._toggle_guide, "graduation-cap", _("Teach us"), chosen=lineup.guided, points=17
        )
        play = Button("play", self._play, "play", _("Play!"), colour=LEAF, points=28).centred()
        how_to = square("how-to", lambda: app.open(how_to_screen(app, game)), "open-book")
        bottom = (
            sized(column(row(rules, box, guide), play), height=140)
            if portrait()
            else sized(row(rules, box, guide, weighted(play, 1.2)), height=68)
        )
        return [
            self.heading(game.title.picture, _("Who is playing?"), how_to),
            Tiles(seats, largest=210),
            bottom,
        ]

    def lit(self) -> set[str]:
        return {"roll"}

    def pressed(self, button: str) -> None:
        if button == "roll":
            self._play()

    def seat(self, players: tuple[Player, ...]) -> None:
        self.lineup = self.lineup._replace(players=players)

    def _seat(self, seat: int, player: Player) -> Button:
        tile = Button(
            f"seat-{seat}", lambda: self.app.open(SeatScreen(self, seat)), colour=PAPER, vertical=True
        )
        phrase = BOTS.get(player.bot or "") or (
            self.game.helps[player.help] if player.help != "none" else None
        )
        signs = sized(column(Art("pencil"), space(), Art(phrase.picture) if phrase else space(), gap=0), 30)
        tile.hold(
            weighted(row(sized(space(), 14), Art(badge(player.token)), signs, gap=0), 3),
            Text(player_name(player), 24),
        )
        return tile

    def _add(self) -> None:
        taken = {player.token for player in self.lineup.players}
        token = next(token for token in TOKENS if token not in taken)
        self.seat((*self.lineup.players, self.app.devices.family.named(Player(token))))
        self.refresh()

    def _toggle_guide(self) -> None:
        self.lineup = self.lineup._replace(guided=not self.lineup.guided)
        self.refresh()

    def _play(self) -> None:
        start_lineup(self.app, self.game, self.lineup)


class HouseRulesScreen(Screen):
    name = "house-rules"

    def __init__(self, players: PlayersScreen) -> None:
        super().__init__(players.app)
        self._players = players

    def build(self) -> list[Any]:
        chosen = self._players.lineup.options
        tiles = []
        for option, phrase in self._players.game.options.items():
            tile = Button(
                f"rule-{option}",
                partial(self._toggle, option),
                phrase.picture,
                _(phrase.text),
                chosen=option in chosen,
            )
            tiles.append(tile)
        return [self.heading("scroll", _("House rules")), Tiles(tiles, shape=3.4)]

    def _toggle(self, option: str) -> None:
        lineup = self._players.lineup
        self._players.lineup = lineup._replace(options=tuple(sorted({*lineup.options} ^ {option})))
        self.app.devices.say(
            _(self._players.game.options[option].text) if option not in lineup.options else ""
        )
        self.refresh()


class BoxScreen(Screen):
    name = "boxes"

    def __init__(self, players: PlayersScreen) -> None:
        super().__init__(players.app)
        self._players = players

    def build(self) -> list[Any]:
        game, chosen = self._players.game, self._players.lineup.edition
        boxes = {"": _("The printed game"), **{str(box.folder): box.name for box in own_editions(game.id)}}
        boxes.setdefault(chosen, Path(chosen).name)
        tiles = [
            partial(self._tile, place, folder, name) for place, (folder, name) in enumerate(boxes.items())
        ]
        tiles.append(
            partial(
                Button, "own-box", self._workshop, "plus", _("Teach our own box"), colour=DUSK, vertical=True
            )
        )
        return [self.heading("package", _("Which box?")), Pages(tiles, 6, shape=1.3, largest=190)]

    def _tile(self, place: int, folder: str, name: str) -> Box:
        picture = "package" if folder else self._players.game.title.picture
        chosen = folder == self._players.lineup.edition
        return Button(
            f"box-{place}", partial(self._choose, folder), picture, name, chosen=chosen, vertical=True
        )

    def _choose(self, folder: str) -> None:
        self._players.lineup = self._players.lineup._replace(edition=folder)
        self.app.back()

    def _workshop(self) -> None:
        from companion.ui.workshop.editions import ShelfScreen

        self.app.open(ShelfScreen(self.app, self._players.game))
