"""What can be heard of a hunt. Of news that comes together, the first in `NEWS` is heard."""

from collections.abc import Iterable, Mapping

from companion.engine.events import Note
from companion.games.police.screen.sounds import DRIVING
from companion.speech.effects import Effect

BUILDINGS: Mapping[str, Effect] = {
    kind: f"police/{kind}" for kind in ("church", "cafe", "site", "boat", "factory")
}
RESIDENTS: Mapping[str, Effect] = {
    "church": "police/owl",
    "cafe": "police/cat",
    "site": "police/builder",
    "boat": "police/duck",
    "factory": "police/robot",
}
"""Who answers the door where no crook is."""

NEWS: Mapping[str, Effect] = {
    "arrested": "police/arrest",
    "got-away": "police/train",
    "sack": "police/sack",
    "key": "police/key",
    **dict.fromkeys(("back-door", "just-missed"), "police/near-miss"),
    "locked": "police/locked",
    "parrot": "police/parrot",
    "nobody": "door",
    "bumped": "police/bump",
    "ran": "police/scamper",
    "warm": "police/warm",
    **dict.fromkeys(("witness", "witness-octopus", "tip", "tip-octopus", "located"), "police/clue"),
    "cold": "police/cold",
    "fog": "police/fog",
    "trick": "police/taunt",
    "begins": "police/radio",
    "green-light": "siren",
    "short-cut": "police/weasel",
    **DRIVING,
}


def of_buildings(news: Iterable[Note]) -> list[Effect]:
    """Each kind is one that the table is told aloud, or that of the door just knocked at."""
    return [
        (RESIDENTS if note.kind == "nobody" else BUILDINGS)[str(note.details["kind"])]
        for note in news
        if note.kind == "nobody" or note.kind.startswith("heard")
    ]
