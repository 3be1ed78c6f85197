"""A mission on the screen: the chief's list, the watchman and his dog, and the two endings."""

from collections.abc import Iterator, Mapping, Sequence
from math import copysign
from typing import ClassVar

from companion.art import highlights
from companion.art.cast import face
from companion.art.highlights import Highlight
from companion.art.icons import icon, on_disc
from companion.art.palette import BERRY, LEAF, SUN
from companion.art.picture import Picture
from companion.art.scene import Actor, Mark, Scene, Sprite, Trail
from companion.engine.events import Note
from companion.games.presenter import Display
from companion.games.snapshot import Line
from companion.games.thieves.missions import art, sounds
from companion.games.thieves.missions.catalogue import MISSIONS
from companion.games.thieves.missions.finale import finale
from companion.games.thieves.missions.opening import opening_row
from companion.games.thieves.missions.plan import LIFTING_REACH, WATCHMAN_STEPS
from companion.games.thieves.missions.riddles import KEYHOLE, RIDDLES
from companion.games.thieves.rules.contents import card_cells, objects
from companion.games.thieves.rules.night import Order
from companion.games.thieves.rules.view import DOWN
from companion.games.thieves.screen.presenter import ThievesPresenter
from companion.speech.effects import Effect


class NightPresenter(ThievesPresenter):
    sounds: ClassVar[Mapping[str, Effect]] = sounds.NEWS

    def belongings(self, seat: int) -> list[Picture]:
        """The list goes from hand to hand. It shows here even while a real die's faces fill the stage."""
        return self._list() if seat == self.view.mover else []

    def display(self) -> Display:
        view, turned = self.view, self.latest("turned")
        if missed := self.latest("missed"):
            return Display(card=self.card(missed.note.details["card"]))
        if turned and view.die:
            card = art.with_steps(self.card(turned.note.details["card"]), view.step, view.die)
            return Display(card=card, small=tuple(self._list()))
        die = self.die(view.die)
        return Display(
            art.with_steps(die, view.step, view.die) if view.step and view.die else die,
            small=tuple(self._list()),
        )

    def effects(self) -> Sequence[Effect]:
        kinds = {note.kind for note in self.snapshot.words.fresh}
        after = [sound for kind, sound in sounds.AFTER_A_THEFT.items() if kind in kinds]
        return after[:1] if "stole" in kinds else ()

    def goal(self) -> Sequence[Picture]:
        """The winning theft keeps its place, even where the sack was overfull."""
        sack = self.view.night.sack
        return [self.card(card) for card in sack[: self.view.goal - 1] + (sack[-1:] if self._has_won else ())]

    def highlight(self, note: Note) -> Highlight | None:
        thief = self.badge(note.seat or 0)
        match note.kind:
            case "ordered":
                orders = (one for one in self.view.night.orders if one.number == note.details["order"])
                riddle = next((order for order in orders if order.riddle), None)
                return riddle and highlights.clue(self._order(riddle), face("cast-chief", "sly"))
            case "watchman-near":
                return highlights.near_miss(thief, face("cast-watchman", "sly"))
            case "dog-near":
                return highlights.near_miss(thief, icon("dog-face"))
            case "spotted":
                return highlights.alarm(face("cast-watchman", "alarmed"), thief)
            case "dog-barks":
                return highlights.alarm(on_disc(icon("dog-face")), thief)
        return super().highlight(note)

    def trophies(self) -> list[tuple[int, Picture]]:
        return []

    def line_picture(self, line: Line, story: Note | None = None) -> Picture:
        if line.kind == "ordered" and self.view.night.orders:
            return self._order(self.view.night.orders[-1])
        return super().line_picture(line, story)

    def scene(self) -> Scene:
        scene, night = super().scene(), self.view.night
        if missed := self.latest("missed"):
            shown, cell = list(self._orders_on_the_map()), str(missed.note.details["cell"])
            near = [cell, *(sprite.cell for sprite in shown)]
            return Scene(scene.lying, (), [Mark(cell)], [*shown, *self._pawns()], near, near)
        beat = self._paths.shortest(night.watchman, night.noise) if night.watchman and night.noise else ()
        added = [*self._orders_on_the_map(), *self._dog(), *self._watchman()]
        # The town is dimmed whenever there is something on it to watch.
        lit = {*scene.lit, *beat, *(sprite.cell for sprite in added)}
        close_by = [
            sprite.cell
            for sprite in added
            if scene.focus and self._paths.nearest(tuple(scene.focus), sprite.cell) <= WATCHMAN_STEPS
        ]
        return scene._replace(
            trails=[Trail((night.watchman, *beat), BERRY), *scene.trails]
            if night.watchman and beat
            else scene.trails,
            standing=[*added, *scene.standing],
            focus=[*scene.focus, *close_by],
            lit=lit,
        )

    def opening(self, page: int) -> Picture | None:
        edition, gang = self.setup.edition, [self.badge(seat) for seat in self.view.playing]
        police = next((self.card(name) for name, card in edition.cards.items() if card.effect), icon("ear"))
        picture = MISSIONS[self.setup.mission - 1].opening[page].picture
        return opening_row(
            picture, gang, self.piece(DOWN, "own-cards"), self.card(objects(edition)[0]), police
        )

    def finale(self) -> list[Actor]:
        loot = self.goal()
        missing = [art.empty_place()] * (self.view.goal - len(loot))
        return finale([*loot, *missing], [self.badge(seat) for seat in self.view.playing], self._has_won)

    @property
    def _has_won(self) -> bool:
        return self.outcome is not None and self.outcome.won

    def _watchman(self) -> Iterator[Sprite]:
        night = self.view.night
        if night.noise:
            yield Sprite(on_disc(icon("ear")), night.noise, 0.75)
        if night.watchman:
            yield Sprite(art.danger("cast-watchman"), night.watchman, 1.8)
            if self.latest("spotted"):
                yield Sprite(on_disc(icon("hourglass-not-done"), SUN), night.watchman, 0.9, (0.8, -0.7))
            elif not night.noise:
                yield Sprite(on_disc(icon("zzz")), night.watchman, 0.6, (0.7, -0.6))

    def _dog(self) -> Iterator[Sprite]:
        night = self.view.night
        if night.dog is None:
            return
        if night.hunted is not None:
            prints = on_disc(icon("paw-prints"))
            way = self._paths.shortest(night.dog, self.view.places[night.hunted][0])
            yield from (Sprite(prints, cell, 0.6) for cell in way)
        beside = self._at_heel(night.dog) if night.dog == night.watchman else (0, 0)
        yield Sprite(art.danger("dog-face"), night.dog, 1.4, beside)
        if self.latest("dog-barks"):
            yield Sprite(on_disc(icon("hourglass-not-done"), SUN), night.dog, 0.9, (0.7, 0.6))

    def _at_heel(self, cell: str) -> tuple[float, float]:
        """Towards the middle of the board, or the map's edge would hide the dog."""
        board = self.setup.edition.board
        assert board
        place = board.cells[cell]
        return copysign(1.3, board.width / 2 - place.x), copysign(0.5, board.height / 2 - place.y)

    def _list(self) -> list[Picture]:
        return [self._order(order) for order in self.view.night.orders]

    def _order(self, order: Order) -> Picture:
        if not order.cards:
            return art.in_the_dark()
        picture = self.card(order.cards[0])
        if order.riddle:
            picture = (
                art.through_the_keyhole(picture)
                if order.riddle == KEYHOLE
                else art.clue(RIDDLES[order.riddle].picture)
            )
        if order.heavy:
            return art.with_sign(art.in_gold(picture), "gem-stone") if order.prize else art.in_gold(picture)
        return art.for_the_sandman(picture, order.sandman) if order.sandman else picture

    def _orders_on_the_map(self) -> Iterator[Sprite]:
        """A heavy object that was tried, and where a friend can wait. At dawn, the whole list."""
        orders = [(order, order.cell) for order in self.view.night.orders if order.cell]
        waiting = {
            cell
            for cell in card_cells(self.setup.edition)
            if not self.outcome
            and any(self._paths.distance(cell, heavy) <= LIFTING_REACH for _order, heavy in orders)
        }
        yield from (Sprite(on_disc(icon("raised-hand"), LEAF), cell, 0.65) for cell in sorted(waiting))
        yield from (Sprite(self._order(order), cell, 1.15) for order, cell in orders)
