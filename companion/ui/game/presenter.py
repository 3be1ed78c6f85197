"""What one game puts on the shared game screen."""

from collections.abc import Iterator, Mapping
from importlib import import_module
from typing import TYPE_CHECKING, Any, ClassVar

from companion.art.icons import badge, die_face, icon
from companion.art.palette import BERRY, TOKEN_LOOKS, WHITE
from companion.art.picture import Picture
from companion.art.scene import Mark, Scene, Sprite
from companion.engine.events import Event, Note
from companion.play.referee import Told
from companion.play.session import Session
from companion.ui.game.stage import Display

if TYPE_CHECKING:
    from companion.ui.game.screen import GameScreen


class Presenter:
    """A game's own is the class `PRESENTER` of `ui/game/<its id>.py`."""

    sounds: ClassVar[Mapping[str, str]] = {}
    """The sound effect for each kind of news."""
    readings: ClassVar[tuple[str, ...]] = ()
    """The kinds of news that name a card just read, which can be corrected."""

    def __init__(self, screen: "GameScreen") -> None:
        self.screen = screen
        self.session: Session = screen.session
        self.table = screen.session.table

    def belongings(self, seat: int) -> list[Picture]:
        """What to show beside a player's badge."""
        raise NotImplementedError

    def display(self) -> Display:
        """The stage, while there is nothing to choose on it."""
        raise NotImplementedError

    def scene(self) -> Scene:
        raise NotImplementedError

    def touch_cell(self, cell: str) -> None:
        raise NotImplementedError

    def own_stage(self) -> Any:
        """A stage that takes the place of the answers' buttons."""
        return None

    @property
    def shows_a_secret(self) -> bool:
        return False

    def reading_picture(self, told: Told) -> Picture:
        """How a card read earlier in this turn is shown when it is to be corrected."""
        return self.card(told.note.details["card"])

    def touch_player(self, seat: int) -> None:
        """A player's tile was touched."""

    def trophies(self, news: list[Note]) -> list[tuple[int, Picture]]:
        """The belongings that fresh news has given, by seat. They fly there from the stage."""
        return []

    def reason(self) -> list[Picture]:
        """The card that has brought up a choice, and what will come of the choice."""
        return []

    def prizes(self) -> list[Picture]:
        """What the winner has won."""
        return [icon("trophy")]

    def offers(self, answer: Event) -> bool:
        """False for a legal answer that should have no button now."""
        return True

    def answer_picture(self, answer: Event) -> Picture | None:
        return self.card(answer.value) if answer.value in self.session.art.cards else None

    def choose(self, answer: Event) -> None:
        self.table.tap(answer)

    def card(self, card: object) -> Picture:
        thing = self.session.art.cards.get(str(card))
        return thing.picture if thing else icon("own-cards")

    def piece(self, name: str, otherwise: str) -> Picture:
        """A family's own box may have no picture of a piece."""
        thing = self.session.art.pieces.get(name) or self.session.art.things.get(name)
        return thing.picture if thing else icon(otherwise)

    def badge(self, seat: int) -> Picture:
        return badge(self.table.setup.players[seat].token)

    def colour(self, seat: int | None) -> str:
        return WHITE if seat is None else TOKEN_LOOKS[self.table.setup.players[seat].token].colour

    def latest(self, *kinds: str) -> Told | None:
        return next((told for told in reversed(self.table.told) if told.note.kind in kinds), None)

    def die(self, face: int | None) -> Picture:
        return die_face(face) if face else icon("game-die")

    @property
    def handling(self) -> bool:
        """True where a touch on the map handles the practice table, and the camera tells the game."""
        practice = self.session.practice
        return bool(practice and practice.overhead and self.table.following and not self.table.needs_tap)

    def troubled_cells(self) -> list[str]:
        notes = (*self.screen.remarks, *filter(None, [self.table.refusal]))
        cells = self.table.setup.edition.board.cells if self.table.setup.edition.board else {}
        named = (str(note.details.get("cell")) for note in notes if note.kind != "may-go")
        return [cell for cell in named if cell in cells]

    def trouble_marks(self) -> Iterator[Mark]:
        return (Mark(cell, BERRY) for cell in self.troubled_cells())

    def trouble_signs(self) -> Iterator[Sprite]:
        return (Sprite(icon("warning"), cell, 0.7, (0.5, -0.5)) for cell in self.troubled_cells())


def presenter_for(screen: "GameScreen") -> Presenter:
    presenter: Presenter = import_module(f"{__package__}.{screen.session.game.id}").PRESENTER(screen)
    return presenter
