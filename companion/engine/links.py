"""Finding one's way along a board's links."""

from collections.abc import Collection, Iterable, Iterator, Mapping

Links = Mapping[str, tuple[str, ...]]


def reversed_links(exits: Links) -> Links:
    entries: dict[str, list[str]] = {name: [] for name in exits}
    for name in sorted(exits):
        for other in exits[name]:
            entries[other].append(name)
    return {name: tuple(others) for name, others in entries.items()}


def rings(links: Links, starts: Iterable[str], closed: Collection[str] = ()) -> Iterator[list[str]]:
    """The starts, then the cells one step away, then two, and so on."""
    ring = list(starts)
    seen = {*ring, *closed}
    while ring:
        yield ring
        inner, ring = ring, []
        for here in inner:
            for other in links[here]:
                if other not in seen:
                    seen.add(other)
                    ring.append(other)


def distances(links: Links, starts: Iterable[str], closed: Collection[str] = ()) -> dict[str, int]:
    return {cell: steps for steps, ring in enumerate(rings(links, starts, closed)) for cell in ring}


def stranded(exits: Links, cells: Collection[str]) -> dict[str, bool]:
    """The cells outside the largest strongly connected part, each with whether that part leads to it."""
    entries, parts = reversed_links(exits), [set[str]()]
    for name in cells:
        if not any(name in part for part in parts):
            parts.append(distances(exits, [name]).keys() & distances(entries, [name]).keys())
    town = max(parts, key=len)
    reached = distances(exits, town)
    return {name: name in reached for name in cells if name not in town}
