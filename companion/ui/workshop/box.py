"""One box: its three steps, what is left to do, and the way into a game."""

from collections.abc import Callable
from typing import Any

from companion.art.icons import tick
from companion.art.palette import LEAF, PAPER
from companion.storage import edition_store
from companion.ui import routes
from companion.ui.theme import portrait
from companion.ui.widgets.art import Art
from companion.ui.widgets.buttons import Button, square
from companion.ui.widgets.layout import along, column, sized, space, weighted
from companion.ui.widgets.text import Text
from companion.ui.workshop.bench import Bench, BenchScreen
from companion.ui.workshop.deck import DeckScreen
from companion.ui.workshop.parts import notice
from companion.ui.workshop.photograph import BoardPhotoScreen
from companion.ui.workshop.pieces import PiecesPhotoScreen, things_of
from companion.ui.workshop.trace import TraceScreen
from companion.ui.workshop.transfer import ExportScreen
from companion.words import _
from companion.workshop.box import OwnBox, Review


def readiness(review: Review | None) -> tuple[Any, str]:
    """A sign and a few words."""
    if review is None:
        return "hourglass-not-done", _("One moment…")
    if review.cards:
        return "construction", _("Not ready yet")
    return tick(), _("Ready, with its map") if review.mapped else _("Ready, with no map")


class OwnBoxScreen(BenchScreen):
    name = "own-box"

    def __init__(self, bench: Bench, box: OwnBox) -> None:
        super().__init__(bench, box)
        self.review: Review | None = None

    def build(self) -> list[Any]:
        review = self.review
        tools = (
            square("rename", self._rename, "pencil"),
            square("export", lambda: self.navigator.open(ExportScreen(self.bench, self.box)), "outbox-tray"),
            square("remove", self._ask_to_remove, "wastebasket"),
        )
        sign, words = readiness(review)
        if review and review.cards:
            words = review.cards[0].text
        elif review and self.box.lacks_police:
            sign, words = "police-officer", _("No card is marked as police. Mark them under “The cards”.")
        state = notice(sign, words)
        play = None
        if review and not review.cards:
            play = Button("use", self._use, "play", _("Use this box"), colour=LEAF, points=22).centred()
        drawn = notice("artist-palette", _("This edition was made on a computer. It is changed there."))
        return [
            self.heading("package", self.box.edition.name, *tools),
            along(*self._steps())
            if self.box.edition.own
            else column(space(), sized(drawn, height=90), space()),
            sized(along(state, play), height=140 if portrait() and play else 68),
        ]

    def enter(self) -> None:
        self.bench.run(self.box.review, self._reviewed)

    def leave(self) -> None:
        self.review = None

    def _reviewed(self, review: Review) -> None:
        if self.in_view:
            self.review = review
            self.refresh()

    def _steps(self) -> list[Button]:
        box, review = self.box, self.review
        things = things_of(box)
        taught = sum(thing in box.edition.things for thing in things)
        board = _("If you like. The app then knows every rule.")
        if box.board:
            board = _("Spaces: {count}").format(count=len(box.board.cells))
            board += f"\n{review.board[0].text}" if review and review.board else ""
        pieces = _("Taught: {count} of {all}").format(count=taught, all=len(things))
        return [
            _step(
                "cards",
                lambda: self.navigator.open(DeckScreen(self.bench, box)),
                "own-cards",
                _("1. The cards"),
                _("Taught: {count}").format(count=len(box.edition.cards)),
                bool(review and not review.cards),
            ),
            _step(
                "board", self._board, "world-map", _("2. The board"), board, bool(review and review.mapped)
            ),
            _step(
                "pieces",
                self._pieces,
                "puzzle-piece",
                _("3. The pieces") if len(things) > 1 else _("3. The card back"),
                pieces if taught else _("For a camera above the board."),
                taught == len(things),
            ),
        ]

    def _board(self) -> None:
        photo = self.box.photo()
        bench, box = self.bench, self.box
        self.navigator.open(BoardPhotoScreen(bench, box) if photo is None else TraceScreen(bench, box, photo))

    def _pieces(self) -> None:
        if self.box.photo() is not None and self.box.board and self.box.board.with_role(""):
            self.navigator.open(PiecesPhotoScreen(self.bench, self.box))
        else:
            self.navigator.open(routes.Message("world-map", _("Trace the board first.")))

    def _rename(self) -> None:
        self.navigator.open(routes.Keyboard("package", self.box.edition.name, self._named))

    def _named(self, name: str) -> None:
        self.bench.run(lambda: self.box.rename(name), self.refresh_if_in_view)

    def _ask_to_remove(self) -> None:
        detail = _("An unfinished game is being played with it.") if self.box.is_in_play() else ""
        self.navigator.open(routes.Confirm("wastebasket", _("Throw this box away?"), self._remove, detail))

    def _remove(self) -> None:
        self.navigator.back()
        self.bench.wait_for(lambda: edition_store.remove_edition(self.box.folder), self._forget)

    def _forget(self, _removed: None) -> None:
        devices, folder = self.devices, str(self.box.folder)
        if self.bench.seating.lineup.edition == folder:
            self.bench.seating.change(edition="")
        if (lineup := devices.family.lineup(self.game.id)).edition == folder:
            devices.family.remember(self.game.id, lineup._replace(edition=""))
            devices.remember_family()

    def _use(self) -> None:
        self.bench.seating.change(edition=str(self.box.folder))
        self.navigator.back_to(routes.Players)


def _step(
    name: str, action: Callable[[], object], picture: str, title: str, state: str, done: bool
) -> Button:
    step = Button(name, action, colour=PAPER, chosen=done, vertical=not portrait(), pad=14)
    words = column(sized(Text(title, 24), height=44), Text(state, 18, bold=False), gap=0)
    step.hold(Art(picture), weighted(words, 2 if portrait() else 1.3))
    return step
