"""Who plays, with which edition and which house rules."""

from functools import partial
from pathlib import Path
from typing import Any

from companion.art.icons import badge
from companion.art.palette import LEAF, PAPER
from companion.engine.events import Player
from companion.games.editions import BIG_BOX, FIRST_BOX
from companion.games.spec import FIRST, SHORT
from companion.play.album import offers_more_time
from companion.play.phrasebook import player_name
from companion.play.seating import BOTS
from companion.storage.edition_store import own_editions
from companion.ui import routes
from companion.ui.screen import Screen
from companion.ui.starting import chosen_edition, start_lineup
from companion.ui.theme import DUSK, portrait
from companion.ui.widgets.art import Art
from companion.ui.widgets.buttons import Button, square
from companion.ui.widgets.layout import Box, Tiles, column, row, sized, space, weighted
from companion.ui.widgets.pages import Pages
from companion.ui.widgets.text import Text
from companion.words import _


class PlayersScreen(Screen):
    name = "players"
    route: routes.Players

    def build(self) -> list[Any]:
        seating, link = self.route.seating, self.navigator.link
        game, lineup, mission = seating.game, seating.lineup, seating.mission
        seats = [self._seat(seat, player) for seat, player in enumerate(lineup.players)]
        if len(seats) < game.seats[-1]:
            seats.append(Button("add", self._add, "plus", _("One more"), colour=DUSK, vertical=True, pad=20))
        choice = partial(Button, points=17)
        to_rules, to_editions = link(routes.HouseRules(seating)), link(routes.Editions(seating))
        rules = choice(
            "rules", to_rules, "scroll", _("House rules"), chosen=bool({*lineup.options} - {SHORT})
        )
        edition = choice("box", to_editions, "package", _("Which box?"), chosen=bool(lineup.edition))
        guide = choice("guide", self._toggle_guide, "graduation-cap", _("Teach us"), chosen=lineup.guided)
        play = Button("play", self._play, "play", _("Play!"), colour=LEAF, points=28).centred()
        how_to = square("how-to", self._how_to, "open-book") if game.phrases.how_to and not mission else None
        first = self._more_time() if mission else rules if game.options else None
        choices = (first, edition, guide if game.phrases.lessons else None)
        bottom = (
            sized(column(row(*choices), play), height=140)
            if portrait()
            else sized(row(*choices, weighted(play, 1.2)), height=68)
        )
        return [
            self.heading(game.title.picture, _("Who is playing?"), how_to),
            Tiles(seats, largest=210),
            self._kinds(),
            bottom,
        ]

    def enter(self) -> None:
        seating = self.route.seating
        if seating.game.campaign and self._is_stuck() and not seating.more_time:
            self.devices.say(seating.game.campaign.clock.longer.spoken())
        elif seating.mission:
            self.devices.say(_("Who is playing?"), _("Then touch the green button."))
        else:
            timed = _("A short game or a long one? Then touch the green button.")
            self.devices.say(_("Who is playing?"), timed if seating.game.minutes else "")

    def _is_stuck(self) -> bool:
        seating = self.route.seating
        return offers_more_time(self.devices.family, seating.game.id, seating.mission)

    def _more_time(self) -> Button | None:
        seating = self.route.seating

        def toggle() -> None:
            seating.more_time = not seating.more_time
            self.refresh()

        words, chosen = _("More time"), seating.more_time
        return (
            Button("more-time", toggle, "hourglass-not-done", words, chosen=chosen, points=17)
            if self._is_stuck()
            else None
        )

    def _kinds(self) -> Box | None:
        """A mission, or the rulebook's game, short or long."""
        seating, game = self.route.seating, self.route.seating.game
        chips = [self._length(short) for short in (True, False)] if game.minutes else []
        if seating.mission:
            chips = [Button("classic", self._choose_classic, "crown", _("Classic game"), points=18).centred()]
        if game.campaign:
            title = game.mission(seating.mission).title if seating.mission else game.campaign.title
            to_map = partial(self.navigator.home, routes.Missions(seating))
            words = f"{seating.mission}. {_(title.text)}" if seating.mission else _("Missions")
            mission = Button(
                "missions", to_map, title.picture, words, chosen=bool(seating.mission), points=18
            )
            if portrait():
                return sized(column(mission.centred(), row(*chips)), height=120)
            chips.insert(0, weighted(mission, 1.6 if seating.mission else 0.8))
        return sized(row(*chips), height=56) if chips else None

    def _length(self, short: bool) -> Button:
        seating = self.route.seating
        assert seating.game.minutes
        wording = _("Short: {count} minutes") if short else _("Long: {count} minutes")
        words = wording.format(count=seating.game.minutes(seating.lineup.edition == FIRST, short))
        name, picture = ("short", "stopwatch") if short else ("long", "hourglass-not-done")
        chosen = short == (SHORT in seating.lineup.options)
        choose = partial(self._choose_length, short)
        return Button(name, choose, picture, words, chosen=chosen, points=18)

    def _choose_classic(self) -> None:
        self.route.seating.mission = 0
        self.refresh()
        self.enter()

    def _choose_length(self, short: bool) -> None:
        self.route.seating.choose_length(short)
        self.devices.say(_("A short game!") if short else _("A long game!"))
        self.refresh()

    def _how_to(self) -> None:
        seating = self.route.seating
        if edition := chosen_edition(self.context, seating):
            self.navigator.open(routes.HowTo(seating.game, edition, seating.lineup.options))

    def lit(self) -> set[str]:
        return {"roll", "end"}

    def pressed(self, button: str) -> None:
        self._play()

    def _seat(self, seat: int, player: Player) -> Button:
        edit = self.navigator.link(routes.Seat(self.route.seating, seat))
        tile = Button(f"seat-{seat}", edit, colour=PAPER, vertical=True)
        helps = self.route.seating.game.helps
        phrase = BOTS.get(player.bot or "") or (helps[player.help] if player.help != "none" else None)
        signs = sized(column(Art("pencil"), space(), Art(phrase.picture) if phrase else space(), gap=0), 30)
        tile.hold(
            weighted(row(sized(space(), 14), Art(badge(player.token)), signs, gap=0), 3),
            Text(player_name(player), 24),
        )
        return tile

    def _add(self) -> None:
        self.route.seating.add_player()
        self.refresh()

    def _toggle_guide(self) -> None:
        self.route.seating.change(guided=not self.route.seating.lineup.guided)
        self.refresh()

    def _play(self) -> None:
        start_lineup(self.context, self.route.seating, self.route.seating.lineup.guided)


class HouseRulesScreen(Screen):
    name = "house-rules"
    route: routes.Players

    def build(self) -> list[Any]:
        options, chosen = self.route.seating.game.options, self.route.seating.lineup.options
        tiles = [
            Button(f"rule-{rule}", partial(self._toggle, rule), it.picture, _(it.text), chosen=rule in chosen)
            for rule, it in options.items()
        ]
        return [self.heading("scroll", _("House rules")), Tiles(tiles, shape=3.4)]

    def _toggle(self, option: str) -> None:
        seating = self.route.seating
        seating.change(options=tuple(sorted({*seating.lineup.options} ^ {option})))
        self.devices.say(_(seating.game.options[option].text) if option in seating.lineup.options else "")
        self.refresh()


class EditionsScreen(Screen):
    name = "editions"
    route: routes.Players

    def build(self) -> list[Any]:
        game, chosen = self.route.seating.game, self.route.seating.lineup.edition
        names = {
            "": _(BIG_BOX),
            **({FIRST: _(FIRST_BOX)} if game.first else {}),
            **{str(own.folder): own.name for own in own_editions(game.id)},
        }
        names.setdefault(chosen, Path(chosen).name)
        tiles = [
            partial(self._tile, place, folder, name) for place, (folder, name) in enumerate(names.items())
        ]
        teach = self.navigator.link(routes.OwnEditions(self.route.seating)), "plus", _("Teach our own box")
        tiles.append(partial(Button, "own-box", *teach, colour=DUSK, vertical=True))
        kit = sized(
            Button(
                "kit", self.navigator.link(routes.Kit(self.route.seating)), "printer", _("Print"), points=18
            ),
            160,
        )
        return [self.heading("package", _("Which box?"), kit), Pages(tiles, 6, shape=1.3, largest=190)]

    def _tile(self, place: int, folder: str, name: str) -> Box:
        picture = (
            "hatching-chick"
            if folder == FIRST
            else "package"
            if folder
            else self.route.seating.game.title.picture
        )
        chosen = folder == self.route.seating.lineup.edition
        return Button(
            f"box-{place}", partial(self._choose, folder), picture, name, chosen=chosen, vertical=True
        )

    def _choose(self, folder: str) -> None:
        self.route.seating.change(edition=folder)
        self.navigator.back()
