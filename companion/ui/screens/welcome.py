"""The first start: the language, who plays, which game and box, and the camera."""

from functools import partial
from typing import Any

from companion.art.icons import badge, flag
from companion.art.palette import LEAF, PAPER
from companion.engine.events import TOKENS, Player
from companion.games import working_games
from companion.games.spec import FIRST, Game
from companion.play.phrasebook import player_name
from companion.play.rehearsal import rehearse_ahead
from companion.ui import routes
from companion.ui.screen import Context, Screen
from companion.ui.starting import chosen_edition
from companion.ui.theme import DUSK, TOUCH, portrait
from companion.ui.widgets.art import Art
from companion.ui.widgets.buttons import Button, square
from companion.ui.widgets.layout import Plate, Tiles, along, column, row, sized, space
from companion.ui.widgets.text import Text
from companion.words import N_, _

_LANGUAGES = {"fr": "Français", "en": "English"}
_FLAG = N_("Hello! Touch your flag.")
_AGES, _GROWN_UP = range(4, 11), 18
_STEPS = ("language", "ages", "game", "box")


class WelcomeScreen(Screen):
    poll_every = 0.3

    def __init__(self, context: Context, route: routes.Welcome) -> None:
        super().__init__(context, route)
        self._step, self._ages, self._game = "language", list[int](), next(iter(working_games().values()))
        self._to_greet: list[str] = []

    @property
    def name(self) -> str:  # type: ignore[override]
        return f"welcome-{self._step}"

    def build(self) -> list[Any]:
        if self._step == "language":
            return self._flags()
        back = square("back", self._back, "back")
        pages = {"ages": self._age_page, "game": self._games, "box": self._boxes}
        return [
            sized(row(back, Text(self._question(), 26, left=True)), height=TOUCH + 20),
            *pages[self._step](),
        ]

    def enter(self) -> None:
        self._to_greet = list(_LANGUAGES) if self._step == "language" else []
        if self._to_greet:
            self.poll()
        else:
            self.devices.say(self._question())

    def poll(self) -> None:
        """Each language greets in its own voice, one after the other."""
        if self._to_greet and not self.devices.voice.busy:
            language = self._to_greet.pop(0)
            self.devices.voice.say([_(_FLAG, language)], language)

    def _question(self) -> str:
        if self._step != "ages":
            return _("What shall we play?") if self._step == "game" else _("Which box?")
        who = player_name(Player(TOKENS[len(self._ages)]))
        if not self._ages:
            return _("The first player is {player}. How old are you?").format(player=who)
        again = _("Who will be {player}? How old are you?").format(player=who)
        return again if len(self._ages) < 2 else _("Anyone else? Touch your age, or the green button.")

    def _go(self, step: str) -> None:
        self._step = step
        self.refresh()
        self.enter()
        self.navigator.show_lights()

    def _back(self) -> None:
        if self._ages and self._step in ("ages", "game"):
            self._ages.pop()
            self._go("ages")
        else:
            self._go(_STEPS[_STEPS.index(self._step) - 1])

    def _flags(self) -> list[Any]:
        flags = [
            Button(
                f"language-{code}",
                partial(self._speak, code),
                flag(code),
                name,
                vertical=True,
                points=36,
                pad=20,
            )
            for code, name in _LANGUAGES.items()
        ]
        return [sized(Art("waving-hand"), height=90), Tiles(flags, 1.15)]

    def _speak(self, language: str) -> None:
        self.devices.change(language=language)
        rehearse_ahead(self.devices)
        self._go("ages")

    def _age_page(self) -> list[Any]:
        seated = [
            Plate(
                Art(badge(token)),
                Art("person") if age == _GROWN_UP else Text(str(age), 26),
                colour=DUSK,
                pad=4,
                gap=2,
            )
            for token, age in zip(TOKENS, self._ages, strict=False)
        ]
        ages = [
            Button(f"age-{age}", partial(self._seat, age), None, str(age), colour=PAPER, points=48)
            for age in _AGES
        ]
        ages.append(
            Button("age-more", partial(self._seat, _GROWN_UP), "person", _("Older"), vertical=True, points=18)
        )
        who = column(Art(badge(TOKENS[len(self._ages)])), sized(Art("birthday-cake"), height=56))
        done = Button("everyone", self._seated, "yes", _("That is everyone"), colour=LEAF)
        return [
            along(sized(who, height=190) if portrait() else sized(who, 170), Tiles(ages, largest=130)),
            sized(Tiles(seated, 1.7), height=50),
            sized(done.centred() if len(self._ages) >= 2 else space(), height=60),
        ]

    def lit(self) -> set[str]:
        return {"end"} if self._step == "ages" and len(self._ages) >= 2 else set()

    def pressed(self, button: str) -> None:
        if button in self.lit():
            self._seated()

    def _seat(self, age: int) -> None:
        self._ages.append(age)
        if len(self._ages) == len(TOKENS):
            self._seated()
        else:
            self._go("ages")

    def _seated(self) -> None:
        self.devices.family.ages = dict(zip(TOKENS, self._ages, strict=False))
        self.devices.remember_family()
        self._go("game")

    def _games(self) -> list[Any]:
        covers = [
            Button(
                f"new-{game.id}",
                partial(self._choose_game, game),
                game.cover() if game.cover else game.title.picture,
                _(game.title.text),
                colour=PAPER,
                vertical=True,
                points=34,
            )
            for game in working_games().values()
        ]
        return [along(*covers)]

    def _choose_game(self, game: Game) -> None:
        self._game = game
        self._go("box")

    def _boxes(self) -> list[Any]:
        game, tile = self._game, partial(Button, vertical=True)
        first = tile("box-first", partial(self._finish, FIRST), "hatching-chick", _("The small first game"))
        tiles = [
            *([first] if game.first else []),
            tile("box-full", partial(self._finish, ""), game.title.picture, _("The big game")),
            tile(
                "kit",
                self.navigator.link(routes.Kit(game)),
                "printer",
                _("We have none yet: print one"),
                colour=DUSK,
            ),
            tile("own-box", self._teach, "package", _("Teach our own box"), colour=DUSK),
        ]
        return [Tiles(tiles, 1.3)]

    def _teach(self) -> None:
        seating = self.context.seating(self._game)
        self.navigator.home(routes.Players(seating), routes.Editions(seating), routes.OwnEditions(seating))

    def _finish(self, folder: str) -> None:
        seating, devices = self.context.seating(self._game), self.devices
        seating.change(edition=folder)
        if edition := chosen_edition(self.context, seating):
            aims = (
                devices.camera.is_there
                and not devices.camera.practising
                and devices.settings.setup != "scanner"
            )
            self.navigator.home(routes.Players(seating), *[routes.FirstWizard(edition)] * aims)
