"""The taught cards, and one of them."""

from functools import partial
from typing import Any

from companion.art.palette import LEAF, PAPER, SUN
from companion.ui import routes
from companion.ui.theme import portrait
from companion.ui.widgets.art import Art
from companion.ui.widgets.buttons import Button, square
from companion.ui.widgets.layout import Box, column, row, sized, space
from companion.ui.widgets.pages import Pages
from companion.ui.widgets.text import Text
from companion.ui.workshop.bench import Bench, BenchScreen
from companion.ui.workshop.choices import ask_effects, effect_of, picture_of
from companion.ui.workshop.parts import beside, notice, photo_or, stepper, wide
from companion.ui.workshop.targets import TargetsScreen
from companion.ui.workshop.teach import SpreadScreen, TeachScreen
from companion.words import N_, _, language
from companion.workshop.box import MAX_COPIES, OwnBox
from companion.workshop.todo import todos


class DeckScreen(BenchScreen):
    name = "deck"
    _pages: Pages | None = None

    def build(self) -> list[Any]:
        box, cards = self.box, self.box.edition.cards
        faulty = {todo.card for todo in todos(self.game, box.edition, pictures=False)}
        page = self._pages.page if self._pages else 0
        tiles = [partial(self._tile, card, card in faulty) for card in cards]
        self._pages = Pages(tiles, 20 if portrait() else 21, shape=1.25, largest=120, gap=6)
        if page:
            self._pages.turn_to(page)
        ways = [
            self._way("one-by-one", TeachScreen, "camera", _("One by one")),
            self._way("many", SpreadScreen, "own-cards", _("Many at once")),
        ]
        hint = _("Teach each radio card once. Leave out the hideout and fingerprint cards.")
        unmarked = None
        if box.lacks_police:
            unmarked = sized(notice("police-officer", _("Tap the police cards to mark them.")), height=44)
        if box.has_objects:
            hint = _("Teach the cards that lie on the board. Then tap the police cards to mark them.")
            ways += [self._way("targets", TargetsScreen, "bullseye", _("Target cards"))] if cards else []
        title = _("Cards: {count}").format(count=sum(card.copies for card in cards.values()))
        return [
            self.heading("own-cards", title),
            self._pages
            if cards
            else column(space(), sized(notice("light-bulb", hint, 22), height=120), space()),
            unmarked,
            sized(row(*ways), height=60),
        ]

    def enter(self) -> None:
        """A card may still be on its way in or out."""
        if not self.bench.jobs.idle:
            self.bench.run(lambda: None, self.refresh_if_in_view)

    def _way(self, name: str, screen: type[BenchScreen], picture: str, words: str) -> Button:
        return Button(
            name,
            lambda: self.navigator.open(screen(self.bench, self.box)),
            picture,
            words,
            colour=LEAF,
            points=17,
        )

    def _tile(self, card: str, faulty: bool) -> Button:
        box, taught, effect = self.box, self.box.edition.cards[card], effect_of(self.box, card)
        face = box.face(card)
        faulty = faulty or face is None
        tile = Button(
            card,
            lambda: self.navigator.open(CardScreen(self.bench, box, card)),
            colour=SUN if faulty else PAPER,
            pad=6,
        )
        sign = Art("warning") if faulty else Art(picture_of(box, effect)) if effect and effect.id else None
        copies = Text(f"×{taught.copies}", 16) if taught.copies > 1 else None
        signs = sized(column(sign or space(), copies or space(), gap=0), 26) if sign or copies else None
        tile.hold(photo_or(face), signs)
        tile.spacing = 2
        return tile


class CardScreen(BenchScreen):
    name = "card"

    def __init__(self, bench: Bench, box: OwnBox, card: str) -> None:
        super().__init__(bench, box)
        self.card = card

    def build(self) -> list[Any]:
        bench, box, card = self.bench, self.box, self.card
        taught, effect = box.edition.cards[card], effect_of(box, card)
        picture, words = (
            (picture_of(box, effect), effect.phrase.text)
            if effect
            else ("warning", N_("What does this card do?"))
        )
        does = Button("effect", partial(ask_effects, bench, box, [card]), picture, _(words), points=17)
        copies: Box | None = None
        if taught.effect or taught.copies > 1:
            copies = stepper("copies", _("Copies: {count}").format(count=taught.copies), self._count)
        tools = square("turn", self._turn, "again"), square("remove", self._ask_to_remove, "wastebasket")
        controls = (
            sized(does, height=84),
            copies,
            wide("name", self._name, "pencil", _("Give it a name")),
            wide(
                "again",
                lambda: self.navigator.open(TeachScreen(bench, box, card)),
                "camera",
                _("Teach it again"),
            ),
            space(),
        )
        return [
            self.heading("own-cards", taught.words(language()) or _("A card"), *tools),
            beside(photo_or(box.face(card)), *controls),
        ]

    def _count(self, step: int) -> None:
        copies = min(max(self.box.edition.cards[self.card].copies + step, 1), MAX_COPIES)
        self.bench.now(lambda: self.box.describe(self.card, copies=copies))
        self.refresh()

    def _turn(self) -> None:
        self.bench.run(lambda: self.box.turn_card(self.card), self.refresh_if_in_view)

    def _name(self) -> None:
        def named(name: str) -> None:
            self.bench.run(
                lambda: self.box.describe(self.card, **{language(): name}), self.refresh_if_in_view
            )

        name = self.box.edition.cards[self.card].words(language())
        self.navigator.open(routes.Keyboard("own-cards", name, named))

    def _ask_to_remove(self) -> None:
        def remove() -> None:
            self.navigator.back()
            self.bench.wait_for(lambda: self.box.remove_card(self.card))

        self.navigator.open(routes.Confirm("wastebasket", _("Forget this card?"), remove))
