"""What the four kinds of set share: a score, and the real commands that are scored."""

import contextlib
import io
import json
import tomllib
from dataclasses import dataclass, field

from companion.cli.main import main


@dataclass
class Score:
    """What is neither right nor wrong was missed, or answered with "unsure"."""

    name: str
    right: int = 0
    total: int = 0
    wrong: list[str] = field(default_factory=list)
    """Each wrong or invented answer, with its picture or its frames."""
    missed: list[str] = field(default_factory=list)
    note: str = ""

    def count(self, is_right, what):
        self.total += 1
        self.right += is_right
        if not is_right:
            self.missed.append(what)


def companion(*words):
    """Runs a command in this process, and gives what it printed."""
    with contextlib.redirect_stdout(io.StringIO()) as output:
        status = main([str(word) for word in words])
    if status:
        raise SystemExit(f"companion {words[0]} ended with status {status}")
    return output.getvalue()


def answers(*words):
    return [json.loads(line) for line in companion(*words, "--json").splitlines()]


def load(path, otherwise=None):
    return json.loads(path.read_bytes()) if otherwise is None or path.exists() else otherwise


def game_of(edition):
    return tomllib.loads((edition / "edition.toml").read_text())["game"]
