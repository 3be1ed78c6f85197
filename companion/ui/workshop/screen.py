"""What the pages about one edition have in common."""

from collections.abc import Callable, Sequence

from companion.games.wording import Role
from companion.ui.screen import Context, Screen
from companion.ui.workshop import routes
from companion.ui.workshop.workshop import Workshop
from companion.words import _
from companion.workshop.own_edition import OwnEdition
from companion.workshop.roles import effect_of


class WorkshopScreen(Screen):
    def __init__(self, context: Context, route: routes.Edition) -> None:
        super().__init__(context, route)
        self.workshop, self.own, self.game = route.workshop, route.own, route.own.game

    def link(self, kind: Callable[[Workshop, OwnEdition], routes.Edition]) -> Callable[[], None]:
        """A button's action, for another page about this edition."""
        return self.navigator.link(kind(self.workshop, self.own))

    def card_count(self) -> str:
        return _("Cards: {count}").format(count=sum(card.copies for card in self.own.edition.cards.values()))

    def refresh_if_in_view(self, _result: object = None) -> None:
        if self.in_view:
            self.refresh()

    def ask_effects(self, cards: Sequence[str]) -> None:
        """One card after another. Going back leaves the rest for later."""
        own, effects = self.own, self.game.effects

        def choose(role: Role) -> None:
            self.workshop.now(lambda: own.describe(cards[0], effect=role.id, value=role.value))
            self.navigator.screen.refresh()
            if effect_of(own, cards[0]) == role:
                self.ask_effects(cards[1:])

        if cards and effects:
            title, chosen = _("What does this card do?"), effect_of(own, cards[0])
            self.navigator.open(routes.Choice(self.workshop, own, title, effects, choose, chosen, cards[0]))
