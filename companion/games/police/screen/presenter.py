"""Allo! Police? on the screen."""

from collections.abc import Mapping, Sequence
from typing import ClassVar, cast

from companion.art import highlights
from companion.art.cast import face
from companion.art.highlights import Highlight
from companion.art.icons import counted, die_face, icon, on_disc, touched
from companion.art.palette import LEAF, SUN
from companion.art.picture import Picture, drawing
from companion.art.scene import Actor, Mark, Scene, Trail
from companion.engine.events import END, LOOK, Event, Note
from companion.engine.rules import View
from companion.games.police.art.grounds import in_building
from companion.games.police.rules.city import city_of
from companion.games.police.rules.view import KINDS, ROADBLOCK, Hideout, PoliceView
from companion.games.police.screen import sounds
from companion.games.police.screen.moods import MOODS
from companion.games.police.screen.street_presenter import StreetPresenter, route_of
from companion.games.police.words.cast import FRED, HEADQUARTERS, WEASEL
from companion.games.presenter import Display
from companion.games.snapshot import Line
from companion.speech.effects import Effect

_BALLOON = 2.2
"""In squares: a little larger than a building, and clear of its door."""


class PolicePresenter(StreetPresenter):
    sounds: ClassVar[Mapping[str, Effect]] = sounds.NEWS
    moods = MOODS
    readings = ("radio",)
    unspoken = ("looked-again",)

    @property
    def view(self) -> PoliceView:
        return cast(PoliceView, self.turn.view)

    def belongings(self, seat: int) -> list[Picture]:
        view, opening = self.view, self.view.opening[seat]
        # The opening rolls stay up until the first player has rolled, to show why that one starts.
        if view.stage == "opening" or (view.turns == 1 and view.die is None):
            return [die_face(opening)] if opening else []
        signs = ["shushing-face"] if seat in view.informed and not view.hideout.name else []
        signs += ["construction"] * (seat in view.holding)
        signs += ["woman-police-officer"] * min(len(view.backups[seat]), 3 - len(signs))
        return [icon(sign) for sign in signs]

    def display(self) -> Display:
        view, fred = self.view, self.piece("fred", "detective")
        clues, asked = tuple(self._clues(view.hideout)), view.question and view.question.kind
        if self.turn.no:
            offered = {"depot": self.piece(ROADBLOCK, "construction"), "backup": icon("woman-police-officer")}
            return Display(card=offered.get(str(asked), fred))
        if view.card and view.question and view.question.kind != "roll":
            return Display(self.die(view.die), self.card(view.card), clues)
        if view.stage == "arrest" and view.call:
            return Display(
                self.die(None if asked == "roll" else view.die),
                _wanted(view.call, *self._also_called()),
                (fred,),
            )
        rolled = self.latest("rolled") if view.stage == "opening" else None
        return Display(
            self.die(cast(int, rolled.note.details["die"]) if rolled else view.die), small=(fred, *clues)
        )

    def finale(self) -> list[Actor]:
        """Fred bolts, the car cuts him off, the bars come down and the loot goes back."""
        from companion.games.police.art import figures

        fred, caught, bars = (
            drawing(100, 100, body) for body in (figures.FRED, figures.FRED_CAUGHT, figures.BARS)
        )
        hideout = self.piece(f"hideout-{self.view.hideout.name}", "house")
        return [
            Actor(hideout, [(0, 76, 15, 24)]),
            Actor(
                fred, [(0.2, 76, 20, 4), (0.9, 48, 48, 34), (1.3, 42, 48, 34), (1.9, 76, 49, 34)], until=2.3
            ),
            Actor(caught, [(2.3, 79, 49, 34)]),
            Actor(bars, [(1.8, 76, -25, 38), (2.3, 76, 49, 38)]),
            Actor(
                icon("police-car"),
                [(0.7, -15, 60, 22), (1.3, 16, 60, 22), (2.6, 16, 60, 22), (3, 14, 62, 18)],
            ),
            Actor(icon("money-bag"), [(2.3, 86, 50, 12), (2.8, 62, 22, 18), (3.3, 46, 60, 15)]),
            *self.crowning(2.6, 27, 38),
        ]

    def highlight(self, note: Note) -> Highlight | None:
        player, headquarters = self.badge(note.seat or 0), face(HEADQUARTERS.picture, "glad")
        match note.kind:
            case "clue":
                clue = note.details["clue"]
                deck = "kind" if clue in KINDS else "colour"
                return highlights.clue(self.piece(f"{deck}-{clue}", "house"), headquarters)
            case "fred-found":
                return highlights.clue(
                    self.piece(f"hideout-{note.details['hideout']}", "house"), headquarters
                )
            case "looked":  # the table learns who knows, and never what
                return highlights.clue(player, self.secret_keeper())
            case "missed" | "tires":
                return highlights.near_miss(self.saying(FRED.picture, note), player)
            case "arrested":
                return highlights.arrest(face(FRED.picture, "alarmed"), face(FRED.picture, "sorry"), player)
        return None

    def secret_keeper(self) -> Picture:
        return face(WEASEL.picture, "sly")

    def line_picture(self, line: Line, story: Note | None = None) -> Picture:
        if line.kind == "hint-secret" and self.view.mover is not None:
            return touched(self.badge(self.view.mover))
        hideout = story and self.art.pieces.get(f"hideout-{story.details.get('hideout')}")
        return hideout.picture if hideout and not line.card else super().line_picture(line)

    def looker(self) -> int | None:
        """The pad stays until the turn ends, so that a child can look twice."""
        question = self.turn.question
        if question is None or question.seat is None or self.setup.players[question.seat].bot:
            return None
        rereading = question.kind == END.kind and self.latest("looked")
        return question.seat if question.kind == LOOK.kind or rereading else None

    def second_look(self, seat: int) -> Note | None:
        may_look = seat in self.view.informed and not self.setup.players[seat].bot
        return Note("looked-again", seat) if may_look else None

    def secret(self, view: View, again: bool) -> Sequence[Picture | Scene]:
        hideout, board = cast(PoliceView, view).hideout, self.setup.edition.board
        building, door = self._clues(hideout), board and city_of(board).door(hideout.name)
        if not board or not door:
            return building
        ways = [route_of(hint) for hint in view.hints if again and hint.kind == "hint-secret-route"]
        here = in_building(board, door, building[0], _BALLOON)
        trails = [Trail(way, LEAF) for way in ways if way]
        return [*building, Scene((), trails, [Mark(door)], [*self.pieces(), here], (), [door])]

    def answer_picture(self, answer: Event) -> Picture | None:
        if answer.kind == "call":
            return die_face(cast(int, answer.value))
        # A lone card needs no telling apart, and what it is worth shows larger without it.
        if answer.kind == "backup" and len(set(self.view.backups[self.view.mover or 0])) == 1:
            rolls = self.setup.edition.cards[str(answer.value)].value
            return counted(icon("woman-police-officer"), int(rolls))
        clue = self.art.pieces.get(f"{answer.kind.removeprefix('door-')}-{answer.value}")
        return clue.picture if clue else super().answer_picture(answer)

    def _also_called(self) -> list[int]:
        news = (*(item.note for item in self.turn.news), *self.view.news)
        tired = [note for note in news if note.kind == "tires"]
        return [int(number) for number in str(tired[-1].details["numbers"]).split(",")] if tired else []

    def _clues(self, hideout: Hideout) -> list[Picture]:
        """The building itself, once both clues are known."""
        if building := self.art.pieces.get(f"hideout-{hideout.name}"):
            return [building.picture]
        return [self.piece(f"{deck}-{clue}", "house") for deck, clue in hideout._asdict().items() if clue]


def _wanted(*numbers: int) -> Picture:
    """The faces that catch Fred, two abreast."""
    discs, across = [on_disc(die_face(number), SUN) for number in numbers], min(len(numbers), 2)
    placed = (disc.placed(20 + 40 * (n % 2), 20 + 40 * (n // 2), 40) for n, disc in enumerate(discs))
    return drawing(40 * across, 40 * ((len(discs) + 1) // 2), "".join(placed))
