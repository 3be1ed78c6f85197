"""The taught cards, and one of them."""

from functools import partial
from typing import Any

from companion.art.palette import LEAF, NIGHT, PAPER, SUN
from companion.engine.edition import Card
from companion.games.problems import TO_MARK
from companion.ui.routes import Confirm, Keyboard
from companion.ui.theme import portrait
from companion.ui.widgets.art import Art
from companion.ui.widgets.buttons import Button, square
from companion.ui.widgets.layout import Box, along, column, row, sized, space
from companion.ui.widgets.pages import Pages
from companion.ui.widgets.text import Text
from companion.ui.workshop import routes
from companion.ui.workshop.parts import beside, card_beside, notice, photo_or, stepper, wide
from companion.ui.workshop.screen import WorkshopScreen
from companion.words import LANGUAGES, N_, _, language
from companion.workshop.own_edition import MAX_COPIES
from companion.workshop.roles import effect_of, picture_of
from companion.workshop.todo import missing_effect, todos


class DeckScreen(WorkshopScreen):
    name = "deck"
    _pages: Pages | None = None

    def build(self) -> list[Any]:
        own, cards, teaching = self.own, self.own.edition.cards, self.game.teaching
        faulty = {todo.card for todo in todos(self.game, own.edition, pictures=False)}
        page = self._pages.page if self._pages else 0
        tiles = [partial(self._tile, card, card in faulty) for card in cards]
        self._pages = Pages(tiles, 20 if portrait() else 21, shape=1.25, largest=120, gap=6)
        if page:
            self._pages.turn_to(page)
        way = partial(Button, colour=LEAF, points=17)
        ways = [
            way("one-by-one", self.link(routes.Teach), "camera", _("One by one")),
            way("many", self.link(routes.Spread), "own-cards", _("Many at once")),
        ]
        hint, marking, pairing = _(teaching.cards), teaching.marking, teaching.pairing
        unmarked = None
        if marking and (doubt := missing_effect(self.game, own.edition)):
            words = _(TO_MARK).format(role=_(doubt.role.phrase.text)) if doubt.role else _(marking.advice)
            unmarked = sized(notice(marking.picture, words), height=44)
        if pairing and cards:
            ways.append(way("pairs", self.link(routes.Pairs), "bullseye", _(pairing.title)))
        return [
            self.heading("own-cards", self.card_count()),
            self._pages
            if cards
            else column(space(), sized(notice("light-bulb", hint, 22), height=120), space()),
            unmarked,
            sized(row(*ways), height=60),
        ]

    def enter(self) -> None:
        """A card may still be on its way in or out."""
        if not self.workshop.jobs.idle:
            self.workshop.run(lambda: None, self.refresh_if_in_view)

    def _tile(self, card: str, faulty: bool) -> Button:
        own, taught, effect = self.own, self.own.edition.cards[card], effect_of(self.own, card)
        face = own.face(card)
        faulty = faulty or face is None
        look = self.link(partial(routes.Card, card=card))
        tile = Button(card, look, colour=SUN if faulty else PAPER, pad=6)
        sign = Art("warning") if faulty else Art(picture_of(own, effect)) if effect and effect.id else None
        copies = Text(f"×{taught.copies}", 16) if taught.copies > 1 else None
        signs = sized(column(sign or space(), copies or space(), gap=0), 26) if sign or copies else None
        tile.hold(photo_or(face), signs)
        tile.spacing = 2
        return tile


class CardScreen(WorkshopScreen):
    name = "card"
    route: routes.Card

    def build(self) -> list[Any]:
        own, card = self.own, self.route.card
        taught, effect = own.edition.cards[card], effect_of(own, card)
        picture, words = (
            (picture_of(own, effect), effect.phrase.text)
            if effect
            else ("warning", N_("What does this card do?"))
        )
        does = Button("effect", partial(self.ask_effects, [card]), picture, _(words), points=17)
        copies: Box | None = None
        if taught.effect or not self.game.effects or taught.copies > 1:
            copies = stepper("copies", _("Copies: {count}").format(count=taught.copies), self._count)
        tools = square("turn", self._turn, "again"), square("remove", self._ask_to_remove, "wastebasket")
        controls = (
            sized(Text(_("What does this card do?"), 15, bold=False), height=26) if effect else None,
            sized(does, height=84) if self.game.effects else None,
            copies,
            wide("name", self._name, "pencil", _("Give it a name")),
            wide("again", self.link(partial(routes.Teach, again=card)), "camera", _("Teach it again")),
            space(),
        )
        return [
            self.heading("own-cards", taught.words(language()) or _("A card"), *tools),
            beside(photo_or(own.face(card)), *controls, height=340),
        ]

    def _count(self, step: int) -> None:
        copies = min(max(self.own.edition.cards[self.route.card].copies + step, 1), MAX_COPIES)
        self.workshop.now(lambda: self.own.describe(self.route.card, copies=copies))
        self.refresh()

    def _turn(self) -> None:
        self.workshop.run(lambda: self.own.turn_card(self.route.card), self.refresh_if_in_view)

    def _name(self) -> None:
        if self.game.teaching.names():
            self.link(partial(routes.Name, card=self.route.card))()
        else:
            self.navigator.open(_keyboard(self, self.route.card))

    def _ask_to_remove(self) -> None:
        def remove() -> None:
            self.navigator.back()
            self.workshop.wait_for(lambda: self.own.remove_card(self.route.card))

        self.navigator.open(Confirm("wastebasket", _("Forget this card?"), remove))


class NameScreen(WorkshopScreen):
    """A name with no typing: that of one of our own pictures, in both languages."""

    name = "card-name"
    route: routes.Name

    def build(self) -> list[Any]:
        tiles = [
            partial(Button, f"name-{name}", partial(self._borrow, card), picture, colour=NIGHT, pad=0)
            for name, (picture, card) in self.game.teaching.names().items()
        ]
        typed = square("type", lambda: self.navigator.swap(_keyboard(self, self.route.card)), "pencil")
        face = card_beside(self.own.face(self.route.card))
        return [self.heading("own-cards", _("What is it?"), typed), along(face, Pages(tiles, 25, gap=4))]

    def _borrow(self, card: Card) -> None:
        names = {each: card.words(each) for each in LANGUAGES}
        self.devices.say(names[language()])
        self.workshop.now(lambda: self.own.describe(self.route.card, **names))
        self.navigator.back()


def _keyboard(screen: WorkshopScreen, card: str) -> Keyboard:
    def named(name: str) -> None:
        screen.workshop.now(lambda: screen.own.describe(card, **{language(): name}))

    return Keyboard("own-cards", screen.own.edition.cards[card].words(language()), named)
