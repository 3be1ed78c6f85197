"""The first start: the language, who plays, which game and box, and the camera."""

from functools import partial
from typing import Any

from companion.art.icons import badge, flag
from companion.art.palette import LEAF, PAPER
from companion.engine.events import TOKENS
from companion.games import working_games
from companion.games.editions import BIG_BOX, FIRST_BOX
from companion.games.spec import FIRST, Game
from companion.play.seating import Seating
from companion.storage.family import Child
from companion.ui import routes
from companion.ui.pace import after_drawing
from companion.ui.screen import Context, Screen
from companion.ui.starting import chosen_edition
from companion.ui.theme import DUSK, TOUCH, portrait
from companion.ui.widgets.art import Art
from companion.ui.widgets.buttons import Button, square
from companion.ui.widgets.children import GROWN_UP, age_tiles
from companion.ui.widgets.layout import Plate, Tiles, along, row, sized, space
from companion.ui.widgets.text import Text
from companion.words import N_, _

_LANGUAGES = {"fr": "Français", "en": "English"}
_FLAG = N_("Hello! Touch your flag.")
_STEPS = ("language", "ages", "game", "box")


class WelcomeScreen(Screen):
    poll_every = 0.3

    def __init__(self, context: Context, route: routes.Welcome) -> None:
        super().__init__(context, route)
        self._step, self._game = "language", next(iter(working_games().values()))
        self._children: list[Child] = []
        """They join the family once a box is chosen. Until then, Back takes the last one away."""
        self._to_greet: list[str] = []

    @property
    def name(self) -> str:  # type: ignore[override]
        return f"welcome-{self._step}"

    def build(self) -> list[Any]:
        if self._step == "language":
            return self._flags()
        is_settled = self._step == "game" and self.devices.family.children
        back = None if is_settled else square("back", self._back, "back")
        restore = square("restore", self.navigator.link(routes.FirstRestore()), "floppy-disk")
        tools = [restore] if self._step == "ages" and not self._children else []
        pages = {"ages": self._age_page, "game": self._games, "box": self._boxes}
        return [
            sized(row(back, Text(self._question(), 26, left=True), *tools), height=TOUCH + 20),
            *pages[self._step](),
        ]

    def enter(self) -> None:
        self._to_greet = []
        if self._step == "language":
            # The first line loads NumPy, which would hold up the first frame.
            after_drawing(partial(self._to_greet.extend, _LANGUAGES))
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
        if not self._children:
            return _("Who plays first? Touch your age.")
        return _("Anyone else? Touch your age, or the green button.")

    def _go(self, step: str) -> None:
        self._step = step
        self.refresh()
        self.enter()
        self.navigator.show_lights()

    def _back(self) -> None:
        if self._children and self._step in ("ages", "game"):
            self._children.pop()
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
        self._go("ages")

    def _age_page(self) -> list[Any]:
        seated = [
            Plate(
                sized(Art(badge(child.token)), 36),
                Text(child.name, 20)
                if child.name
                else Art("person")
                if child.age == GROWN_UP
                else Text(str(child.age), 26),
                colour=DUSK,
                pad=4,
                gap=2,
            )
            for child in self._children
        ]
        cake = Art("birthday-cake")
        done = Button("everyone", partial(self._go, "game"), "yes", _("That is everyone"), colour=LEAF)
        return [
            along(
                sized(cake, height=150) if portrait() else sized(cake, 150),
                Tiles(age_tiles(self._ask_name), largest=130),
            ),
            sized(Tiles(seated, 2.8, largest=50), height=100 if portrait() else 50),
            sized(done.centred() if self._children else space(), height=60),
        ]

    def lit(self) -> set[str]:
        return {"end"} if self._step == "ages" and self._children else set()

    def pressed(self, button: str) -> None:
        if button in self.lit():
            self._go("game")

    def _ask_name(self, age: int) -> None:
        free = tuple(token for token in TOKENS if token not in (child.token for child in self._children))

        def chosen(token: str) -> None:
            self._children.append(Child("", token=token, age=age))

        def named(name: str) -> None:
            self._children[-1] = self._children[-1]._replace(name=name)
            self._step = "game" if len(self._children) == len(TOKENS) else "ages"

        self.navigator.open(routes.FirstName(badge(free[0]), "", named, free, chosen))

    def _seating(self) -> Seating:
        """The first mission, for the children who have said who they are."""
        family = self.devices.family
        for child in [] if family.children else self._children:
            family.add_child(child.name, child.token, child.age)
        self.devices.remember_family()
        seating = self.context.seating(self._game)
        seating.mission = 1 if self._game.missions else 0
        return seating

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
        first = tile("box-first", partial(self._finish, FIRST), "hatching-chick", _(FIRST_BOX))
        tiles = [
            *([first] if game.first else []),
            tile("box-full", partial(self._finish, ""), game.title.picture, _(BIG_BOX)),
            tile(
                "kit",
                self._print,
                "printer",
                _("We have none yet: print one"),
                colour=DUSK,
            ),
            tile("own-box", self._teach, "package", _("Teach our own box"), colour=DUSK),
        ]
        return [Tiles(tiles, 1.3)]

    def _print(self) -> None:
        self.navigator.open(routes.FirstKit(self._seating(), self._after_the_kit))

    def _after_the_kit(self, saved: routes.Message) -> None:
        self._finish(self.devices.family.lineup(self._game.id).edition)
        self.navigator.open(saved)

    def _teach(self) -> None:
        seating = self._seating()
        self.navigator.home(routes.Players(seating), routes.Editions(seating), routes.OwnEditions(seating))

    def _finish(self, folder: str) -> None:
        seating, devices = self._seating(), self.devices
        seating.keep_box(folder)
        devices.remember_family()
        if edition := chosen_edition(self.context, seating):
            aims = (
                devices.camera.is_there
                and not devices.camera.practising
                and devices.settings.setup != "scanner"
            )
            self.navigator.home(routes.Players(seating), *[routes.FirstWizard(edition)] * aims)
