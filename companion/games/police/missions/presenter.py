"""A mission on the screen. The map is the chief's: it shows every building that still fits the clues."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import takewhile
from typing import ClassVar, cast

from companion.art import highlights
from companion.art.cast import NARRATOR, face
from companion.art.highlights import Highlight
from companion.art.icons import icon, on_disc
from companion.art.palette import LEAF, SUN
from companion.art.picture import Picture
from companion.art.scene import Actor, Mark, Scene, Sprite
from companion.engine.events import END, Note
from companion.games.police.art.grounds import in_building
from companion.games.police.missions import pictures, sounds
from companion.games.police.missions.cast import COCO, OLIVE
from companion.games.police.missions.catalogue import CASES
from companion.games.police.missions.replay import film, route_map
from companion.games.police.missions.stops import guard_posts, partner
from companion.games.police.missions.town import town_of
from companion.games.police.missions.view import FRED, OCTOPUS, HuntView, Search
from companion.games.police.rules.city import city_of
from companion.games.police.screen.moods import MOODS
from companion.games.police.screen.street_presenter import StreetPresenter
from companion.games.police.words import cast as speakers
from companion.games.presenter import Display
from companion.games.snapshot import Line, NewsItem, Snapshot
from companion.speech.effects import Effect

_AT_THE_DOOR = {"sack": "city-fred", "arrested": "city-fred", "key": "key", "locked": "locked"}
_AT_THE_DOOR |= {"back-door": "dashing-away", "parrot": "cast-coco"}
_TELLERS = {
    **dict.fromkeys(("heard", "heard-octopus", "heard-or"), NARRATOR),
    **dict.fromkeys(("witness", "witness-octopus", "located"), speakers.HEADQUARTERS.picture),
    **dict.fromkeys(("tip", "tip-octopus"), speakers.WEASEL.picture),
    "blurted": COCO.picture,
}
"""Who gives each kind of clue."""
_SIGNS = {"cold": "snowflake", "placed": "city-roadblock"}


class MissionPresenter(StreetPresenter):
    sounds: ClassVar[Mapping[str, Effect]] = sounds.NEWS
    moods = MOODS

    def __init__(self, snapshot: Snapshot) -> None:
        super().__init__(snapshot)
        assert self.setup.edition.board
        self._board = self.setup.edition.board
        self._town, self.view = town_of(city_of(self._board)), cast(HuntView, self.turn.view)

    def effects(self) -> Sequence[Effect]:
        return sounds.of_buildings(self.snapshot.words.fresh)

    def goal(self) -> Sequence[Picture]:
        return [icon("money-bag")] * self.view.progress.done

    def opening(self, page: int) -> Picture:
        words = CASES[self.setup.mission].opening[page].rebus.split()
        row = [icon("next") if word == ">" else self.piece(word, word) for word in words]
        row[0] = (
            pictures.mirrored(row[0]) if words[0] == "police-car" else row[0]
        )  # to drive towards the rest
        return pictures.in_a_row(row, [place for place, word in enumerate(words) if word == ">"])

    def finale(self) -> list[Actor]:
        assert self.art.board
        return film(self._board, self.art.board, self.setup.players, self.view)

    def highlight(self, note: Note) -> Highlight | None:
        player, fred = self.badge(note.seat or 0), speakers.FRED.picture
        match note.kind:
            case "arrested":
                return highlights.arrest(face(fred, "alarmed"), face(fred, "sorry"), player)
            case "sack":
                return highlights.theft(icon("own-gold"), player, self.saying(fred, note))
            case "key":
                return highlights.theft(icon("key"), player, self.saying(OLIVE.picture, note))
            case "just-missed" | "back-door" | "locked":
                return highlights.near_miss(self.saying(fred, note), player)
        if note.kind not in _TELLERS:
            return None
        return highlights.clue(self._told(note), self.saying(_TELLERS[note.kind], note))

    def story_scene(self, note: Note) -> Scene:
        """The hunt for one sack up to a turn, or with no sack named, all of Fred's route."""
        sack, turn = note.details.get("sack"), cast(int, note.details.get("turn", 0))
        steps = [
            step
            for step in self.view.record
            if (
                step.seat is None
                if sack is None
                else step.sack == sack and step.turn + (step.seat is None) <= turn
            )
        ]
        return route_map(self._board, self.setup.players, steps)

    def line_picture(self, line: Line, story: Note | None = None) -> Picture:
        hideout = story and story.details.get("hideout")
        return self._building(hideout) if hideout else icon(line.picture)

    def display(self) -> Display:
        view, trick = self.view, self.view.trick
        cards = [*filter(None, [self._latest_find()]), *map(self._poster, view.searches)]
        if view.runs_in:
            way = "kick-scooter" if trick.scooter else "hiking-boot"
            cards.append(pictures.countdown(way, view.runs_in, trick.runs_every))
        first, *others = cards or [icon("city-fred")]
        return Display(self.die(view.die), first, tuple(others[:2]))

    def journey(self) -> NewsItem | None:
        item = super().journey()
        return item if item and item.note in self._this_turn() else None

    def scene(self) -> Scene:
        view, town, streets = self.view, self._town, super().scene()
        if view.outcome:
            return route_map(
                self._board, self.setup.players, [one for one in view.record if one.seat is None]
            )
        suspects = [door for search in view.searches for door in search.suspects]
        offered, car = self.cells_on_offer(), str(view.cars[view.mover or 0])
        marks = [
            Mark(mark.cell, LEAF) if mark.colour == SUN and self._may_catch(mark.cell) else mark
            for mark in streets.marks
            if mark.colour != SUN or not self._is_idle_stop(mark.cell, suspects)
        ]
        # Close enough for a finger while a square is chosen, and with somewhere to head for in sight.
        nearest = [min(one.suspects, key=lambda door: town.drive[door][car]) for one in view.searches]
        return streets._replace(
            marks=marks,
            standing=[*self._clues(), *streets.standing, *self._pointers()],
            focus=[*streets.focus, *nearest] if view.routes else offered,
            lit=frozenset({*streets.lit, *suspects}),
            whole=not offered,
        )

    def _is_idle_stop(self, square: str, suspects: Sequence[str]) -> bool:
        """An early stop at a door that is of no use. It is allowed, but a ring there would only distract."""
        view, route = self.view, self.view.routes.get(square)
        if route is None or square not in self._town.doors or view.trick.back_door or view.in_fog:
            return False
        is_hinted = any(hint.details.get("cell") == square for hint in self.turn.hints)
        return (
            route.exact and len(route.cells) <= (view.die or 0) and square not in suspects and not is_hinted
        )

    def _may_catch(self, square: str) -> bool:
        view = self.view
        if not any(square in search.suspects for search in view.searches):
            return False
        return not view.trick.back_door or partner(self._town, view, square) is not None

    def _clues(self) -> Iterator[Sprite]:
        view, town, board = self.view, self._town, self._board
        yield from (Sprite(pictures.blue_dot(), square, 0.62) for square in guard_posts(town, view))
        if view.footprints:
            yield in_building(board, view.footprints, pictures.on_a_badge("footprints"), 1.7)
        for search in view.searches:
            is_named = len(search.suspects) == 1 or search.crook == OCTOPUS
            sign = pictures.on_a_badge(pictures.FACES[search.crook]) if is_named else pictures.question_mark()
            if search.crook == FRED and view.search(OCTOPUS):
                sign = pictures.on_a_badge("locked")
            for door in search.suspects:
                if not search.heard and len(search.suspects) > 1:
                    yield in_building(board, door, icon("cloud"), 2.3)
                    continue
                house = in_building(board, door, self._building(town.name[door]), 2)
                right, down = house.offset
                yield from (house, Sprite(sign, door, 1.4 if is_named else 1.05, (right + 0.8, down - 0.4)))

    def _pointers(self) -> Iterator[Sprite]:
        for square in self.view.roadblocks:
            yield Sprite(pictures.on_a_badge("city-roadblock"), square, 1.5)
        for hint in self.turn.hints:
            if hint.kind == "hint-building":
                yield in_building(self._board, str(hint.details["cell"]), icon("light-bulb"), 1.6)
            elif hint.kind == "hint-place":
                yield Sprite(icon("light-bulb"), str(hint.details["cell"]), 0.9)

    def _this_turn(self) -> list[Note]:
        """Latest first. Where Fred has hidden between two turns, the news of both is still told."""
        return list(takewhile(lambda note: note.kind != "turn", (item.note for item in self.turn.news[::-1])))

    def _latest_find(self) -> Picture | None:
        """What the car has found where it stopped. It shows until the turn ends."""
        question = self.view.question
        finds = filter(None, map(self._find, self._this_turn()))
        return next(finds, None) if question is None or question.kind == END.kind else None

    def _find(self, note: Note) -> Picture | None:
        kind, details = note.kind, note.details
        if kind == "nobody" or kind in _AT_THE_DOOR:
            who = _AT_THE_DOOR.get(kind) or pictures.AT_HOME[str(details["kind"])]
            return pictures.in_front(icon(who), self._building(details["hideout"]))
        if "colour" in details:
            colour = f"city-{details['colour']}"
            if kind.startswith("tip"):
                return pictures.in_front(icon("city-weasel"), on_disc(icon(colour)))
            return pictures.crossed(icon(colour))
        return icon(_SIGNS[kind]) if kind in _SIGNS else None

    def _told(self, clue: Note) -> Picture:
        details = clue.details
        if "hideout" in details:
            return self._building(details["hideout"])
        if clue.kind == "heard-or":
            return self._poster(self.view.searches[-1])
        if "kind" in details:
            return self.piece(f"kind-{details['kind']}", "house")
        colour = icon(f"city-{details['colour']}")
        return colour if clue.kind.startswith("tip") else pictures.crossed(colour)

    def _poster(self, search: Search) -> Picture:
        town = self._town
        if len(search.suspects) == 1:
            return pictures.poster(search.crook, (self._building(town.name[search.suspects[0]]),), (), False)
        kinds = tuple(self.piece(f"kind-{kind}", "house") for kind in search.heard)
        colours = tuple(sorted(town.colours(search.suspects)))
        return pictures.poster(search.crook, kinds or (icon("cloud"),), colours, bool(kinds))

    def _building(self, name: object) -> Picture:
        return self.piece(f"hideout-{name}", "house")
