"""The album, worked out from the games' logs and the parent's edits. Nothing here is stored."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import NamedTuple

from companion.engine.errors import BadInput
from companion.engine.events import TOKENS, Player
from companion.play.results import Part, Result, results_in
from companion.storage import album as old_album
from companion.storage import saves
from companion.storage.family import GAME, GUEST, Child, Family

QUICK = 6
"""Up to this many games can be replayed without showing an hourglass."""


class Find(NamedTuple):
    """A thing that a child stole or found."""

    game: str
    box: str
    """Empty for the app's own editions."""
    thing: str
    """Empty where only a picture is left of it."""
    picture: str = ""
    """If `thing` is empty: the picture's file in an earlier release's album."""


class Play(NamedTuple):
    """One child's part in a finished game."""

    result: Result
    part: Part
    by_picture: Mapping[str, Find]
    """The finds that pictures in an earlier release's album are known to show."""

    @property
    def token(self) -> str:
        return self.part.token

    @property
    def won(self) -> bool:
        return self.part.won

    @property
    def found(self) -> list[Find]:
        game, box, names = self.result.game, self.result.box, self.part.found
        if self.result.endings:
            return [Find(game, box, name) for name in names]
        return [self.by_picture.get(name) or Find(game, "", "", name) for name in names]


@dataclass
class Page:
    child: Child
    plays: list[Play] = field(default_factory=list)
    """Oldest first."""

    @property
    def played(self) -> int:
        return len(self.plays)

    @cached_property
    def won(self) -> int:
        return sum(play.won for play in self.plays)

    @cached_property
    def found(self) -> list[Find]:
        """Everything that the child has found, without repeats."""
        return list(dict.fromkeys(find for play in self.plays for find in play.found))


class Album:
    def __init__(self, files: Mapping[str, Result | BadInput], family: Family) -> None:
        self.problems = [one for one in files.values() if isinstance(one, BadInput)]
        """The files that could not be read."""
        logged = {name: one for name, one in files.items() if isinstance(one, Result)}
        latest = {(one.game, one.box): name for name, one in logged.items() if one.box}
        self.logs = {box: saves.folder() / name for box, name in latest.items()}
        """The latest game with each of the family's own boxes, which has its pictures."""
        self.pictures: dict[Find, str] = {}
        """What an earlier release's album has of the finds whose logs remain."""
        try:
            earlier = old_album.load()
        except BadInput as problem:
            self.problems.append(problem)
            earlier = {}
        self.every_game = [*self._without_logs(earlier, [*logged.values()]), *_finished([*logged.values()])]
        """Oldest first, with those that the parent has removed."""
        edits = family.edits.about(GAME)
        self.games = [one for one in self.every_game if not edits.get(one.id, {}).get("removed")]
        self._by_picture = {picture: find for find, picture in self.pictures.items()}
        self._pages = {child.id: Page(child) for child in family.children}
        self._fill(family)

    @cached_property
    def pages(self) -> list[Page]:
        """The children with a name, then those with none, and then the guests."""
        return sorted(self._pages.values(), key=lambda page: (page.child.id == GUEST, not page.child.name))

    def page_of(self, child: str | None) -> Page | None:
        return self._pages.get(child or "")

    def missions_won(self, game_id: str) -> set[int]:
        return {one.mission for one in self._missions if one.game == game_id and one.won}

    def next_mission(self, game_id: str, missions: int) -> int:
        """The one after the last that was won. It and all before it are open."""
        return min(max(self.missions_won(game_id), default=0) + 1, missions)

    def losses_in_a_row(self, game_id: str, mission: int) -> int:
        tries = [one.won for one in self._missions if (one.game, one.mission) == (game_id, mission)][::-1]
        return tries.index(True) if True in tries else len(tries)

    @cached_property
    def _missions(self) -> list[Result]:
        return [one for one in self.games if one.mission and one.parts]

    def _without_logs(
        self, earlier: Mapping[str, old_album.Played], logged: list[Result]
    ) -> Iterator[Result]:
        """The wins in an earlier release's album that have no finished log.

        A log that reached its end takes priority, even if the win was then undone.
        """
        ended = {f"{one.game}-{one.seed}": one for one in logged if one.endings} if earlier else {}
        for key, (game, parts) in earlier.items():
            if key not in ended:
                known = [
                    Part(one.token, one.name, "", one.won, one.found) for one in parts if one.token in TOKENS
                ]
                yield Result(key, game, won=True, seats=len(known), parts=known)
                continue
            pictures = {part.token: part.found for part in parts}
            for part in ended[key].parts:
                if len(pictures.get(part.token, ())) == len(part.found):
                    finds = (Find(game, ended[key].box, thing) for thing in part.found)
                    self.pictures.update(zip(finds, pictures.get(part.token, ()), strict=True))

    def _fill(self, family: Family) -> None:
        resolve, edits = cache(family.resolve), family.edits.about(GAME)

        @cache
        def children_of(seats: tuple[tuple[str, ...], ...]) -> list[str]:
            return family.children_of([Player(token, name, child=child) for token, name, child in seats])

        for result in self.games:
            said, children = edits.get(result.id), [part.child for part in result.parts]
            if not all(children):
                children = children_of(tuple(part[:3] for part in result.parts))
            for part, child in zip(result.parts, children, strict=True):
                if owner := resolve(str(said.get(f"seat/{part.token}") or child) if said else child):
                    self._credit(owner, result, part)
        # A child who is known only from games is looked up by name from now on, like any other.
        family.meet(page.child for page in self._pages.values() if page.child.name)

    def _credit(self, child: str, result: Result, part: Part) -> None:
        if child not in self._pages:
            self._pages[child] = Page(Child(child, "" if child == GUEST else part.name, part.token))
        plays = self._pages[child].plays
        if plays and plays[-1].result is result:  # two seats of one game, by a merge or as guests
            other = plays.pop().part
            part = other._replace(won=other.won or part.won, found=[*other.found, *part.found])
        plays.append(Play(result, part, self._by_picture))


def _finished(logged: list[Result]) -> list[Result]:
    """The finished games, without the duplicates that earlier releases' restores left.

    A copy that stops before an undo of the win is left out too.
    """
    over = {(one.id, one.endings[-1]): one for one in logged if one.is_over}
    went_on = (one for one in logged if len(one.endings) > one.is_over)
    undone = {(one.id, end) for one in went_on for end in one.endings[: -1 if one.is_over else None]}
    return [one for key, one in over.items() if key not in undone]


_last: dict[tuple[object, ...], tuple[object, Family, Album]] = {}


def load_album(family: Family) -> Album:
    album = _load(family, None)
    assert album
    return album


def album_if_ready(family: Family) -> Album | None:
    """None while many games wait to be replayed."""
    return _load(family, QUICK)


def _load(family: Family, at_most: int | None) -> Album | None:
    files = results_in(saves.folder()).read(at_most)
    if files is None:
        return None
    earlier = old_album.folder() / old_album.FILE
    changed = earlier.stat().st_mtime_ns if earlier.exists() else None
    # The objects are stored too, so that Python cannot reuse their ids.
    if (id(files), id(family), len(family.edits), changed) not in _last:
        known, album = len(family.edits), Album(files, family)
        # newly added children of the same name may change who played which game
        if len(family.edits) > known:
            album = Album(files, family)
        _last.clear()
        _last[id(files), id(family), len(family.edits), changed] = files, family, album
    return next(iter(_last.values()))[2]


def offers_more_time(family: Family, game_id: str, mission: int) -> bool:
    """True after two losses in a row."""
    album = album_if_ready(family) if mission else None
    return album is not None and album.losses_in_a_row(game_id, mission) >= 2
