"""One edition: its three steps, what is left to do, and the way into a game."""

from collections.abc import Callable
from typing import Any

from companion.art.palette import LEAF, PAPER
from companion.storage import edition_store
from companion.ui.routes import Confirm, Keyboard, Message, Players
from companion.ui.theme import portrait
from companion.ui.widgets.art import Art
from companion.ui.widgets.buttons import Button, square
from companion.ui.widgets.layout import along, column, sized, space, weighted
from companion.ui.widgets.text import Text
from companion.ui.workshop import routes
from companion.ui.workshop.parts import notice, readiness
from companion.ui.workshop.screen import WorkshopScreen
from companion.words import _
from companion.workshop.own_edition import Review


class EditionScreen(WorkshopScreen):
    name = "own-box"
    review: Review | None = None

    def build(self) -> list[Any]:
        review = self.review
        keyboard = Keyboard("package", self.own.edition.name, self._named)
        tools = (
            square("rename", self.navigator.link(keyboard), "pencil"),
            square("export", self.link(routes.Export), "outbox-tray"),
            square("remove", self._ask_to_remove, "wastebasket"),
        )
        sign, words = readiness(review)
        if review and review.cards:
            words = review.cards[0].text
        elif review and review.doubt:
            words = review.doubt.text
        state = notice(sign, words)
        play = None
        if review and not review.cards:
            play = Button("use", self._use, "play", _("Use this box"), colour=LEAF, points=22).centred()
        drawn = notice("artist-palette", _("This edition was made on a computer. It is changed there."))
        return [
            self.heading("package", self.own.edition.name, *tools),
            along(*self._steps())
            if self.own.edition.own
            else column(space(), sized(drawn, height=90), space()),
            sized(along(state, play), height=140 if portrait() and play else 68),
        ]

    def enter(self) -> None:
        self.workshop.run(self.own.review, self._reviewed)

    def leave(self) -> None:
        self.review = None

    def _reviewed(self, review: Review) -> None:
        if self.in_view:
            self.review = review
            self.refresh()

    def _steps(self) -> list[Button]:
        own, review = self.own, self.review
        things = own.stock.things
        taught = sum(thing in own.edition.things for thing in things)
        board = _("If you like. The app then knows every rule.")
        if own.board:
            board = _("Spaces: {count}").format(count=len(own.board.cells))
            board += f"\n{review.board[0].text}" if review and review.board else ""
        pieces = _("Taught: {count} of {all}").format(count=taught, all=len(things))
        steps = [
            _step(
                "cards",
                self.link(routes.Deck),
                "own-cards",
                _("1. The cards"),
                _("Taught: {count}").format(count=len(own.edition.cards)),
                bool(review and not review.cards and not review.doubt),
            ),
            _step(
                "board", self._board, "world-map", _("2. The board"), board, bool(review and review.mapped)
            ),
            _step(
                "pieces",
                self._pieces,
                "puzzle-piece",
                f"3. {_(self.game.teaching.pieces)}",
                pieces if taught else _("For a camera above the board."),
                taught == len(things),
            ),
        ]
        return steps if things else steps[:-1]

    def _board(self) -> None:
        photo = self.own.photo()
        workshop, own = self.workshop, self.own
        self.navigator.open(
            routes.BoardPhoto(workshop, own) if photo is None else routes.Trace(workshop, own, photo)
        )

    def _pieces(self) -> None:
        if self.own.photo() is not None and self.own.board and self.own.board.with_role(""):
            self.navigator.open(routes.PiecesPhoto(self.workshop, self.own))
        else:
            self.navigator.open(Message("world-map", _("Trace the board first.")))

    def _named(self, name: str) -> None:
        self.workshop.run(lambda: self.own.rename(name), self.refresh_if_in_view)

    def _ask_to_remove(self) -> None:
        self.navigator.open(Confirm("wastebasket", _("Throw this box away?"), self._remove))

    def _remove(self) -> None:
        self.navigator.back()
        self.workshop.wait_for(lambda: edition_store.remove_edition(self.own.folder), self._forget)

    def _forget(self, _removed: None) -> None:
        devices, folder = self.devices, str(self.own.folder)
        if self.workshop.seating.lineup.edition == folder:
            self.workshop.seating.change(edition="")
        if (lineup := devices.family.lineup(self.game.id)).edition == folder:
            devices.family.remember(self.game.id, lineup._replace(edition=""))
            devices.remember_family()

    def _use(self) -> None:
        self.workshop.now(self.own.settle)
        self.workshop.seating.change(edition=str(self.own.folder))
        self.navigator.back_to(Players)


def _step(
    name: str, action: Callable[[], object], picture: str, title: str, state: str, done: bool
) -> Button:
    step = Button(name, action, colour=PAPER, chosen=done, vertical=not portrait(), pad=14)
    words = column(sized(Text(title, 24), height=44), Text(state, 18, bold=False), gap=0)
    step.hold(Art(picture), weighted(words, 2 if portrait() else 1.3))
    return step
