"""The sound of each kind of news. Of news that comes together, the first here is heard.

Only the kind of the news counts, and the whole table is told that. So no sound can give the hideout away.
"""

from collections.abc import Mapping

from companion.speech.effects import Effect

DRIVING: Mapping[str, Effect] = {
    "placed": "police/roadblock",
    "no-move": ("roll", "police/horn"),
    "stopped-short": "police/brakes",
    "drove": "police/engine",
}

NEWS: Mapping[str, Effect] = {
    "arrested": "police/arrest",
    **dict.fromkeys(("missed", "tires"), "police/near-miss"),
    **dict.fromkeys(("fred-found", "clue", "looked"), "police/clue"),
    "fred-moved": ("police/radio", "police/scamper"),
    **dict.fromkeys(("called", "starts"), "police/taunt"),
    **dict.fromkeys(("opening", "backup"), "siren"),
    "nobody-here": "door",
    "radio": "police/radio",
    "informant": "police/weasel",
    "unjammed": "police/horn",
    "reversed": "police/reverse",
    "took": "police/roadblock",
    **DRIVING,
}
