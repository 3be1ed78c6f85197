"""A short digest of all that each viewer sees, after each line of a saved game."""

import hashlib
import json

from companion.cli.common import plain
from companion.games.saved import replay
from companion.storage.logformat import read_log

_ADDED_SINCE = ("step", "night")
"""What the thieves' views did not hold when the samples were made."""


def view_digests(path, hints=True):
    log, left_out = read_log(path), {*_ADDED_SINCE, *([] if hints else ["hints"])}
    viewers = (None, *range(len(log.header.setup.players)))

    def as_released(view):
        view = {key: value for key, value in plain(view).items() if key not in left_out}
        for note in view["news"]:
            if note["kind"] == "turned":
                note["details"].pop("step", None)
        return view

    seen = (json.dumps([as_released(match.view(seat)) for seat in viewers]) for match in replay(log, path))
    return [hashlib.sha256(views.encode()).hexdigest()[:6] for views in seen]
