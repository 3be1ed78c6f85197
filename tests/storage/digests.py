"""A short digest of all that each viewer sees, after each line of a saved game."""

import hashlib
import json

from companion.cli.common import plain
from companion.games.saved import replay
from companion.storage.logformat import read_log


def view_digests(path):
    log = read_log(path)
    viewers = (None, *range(len(log.header.setup.players)))
    seen = (json.dumps([plain(match.view(seat)) for seat in viewers]) for match in replay(log, path))
    return [hashlib.sha256(views.encode()).hexdigest()[:6] for views in seen]
