"""`companion album`: what each child has played, won and found."""

import argparse
import sys

from companion.cli.common import add_json, print_json
from companion.play.album import load_album
from companion.play.names import child_name, is_drawable
from companion.play.rewards import badges
from companion.storage.family import load_family
from companion.storage.transaction import recover


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_json(parser)


def run(arguments: argparse.Namespace) -> int:
    recover()
    album = load_album(load_family())
    for page in album.pages:
        child, counts = page.child, {"played": page.played, "won": page.won, "found": len(page.found)}
        if arguments.json:
            earned = [badge.title for badge in badges(page.plays)]
            print_json({"child": child.id, "name": child.name, **counts, "age": child.age, "badges": earned})
        else:
            name = " ".join("".join(filter(is_drawable, child_name(child))).split())
            print(f"{name}:", ", ".join(f"{key} {count}" for key, count in counts.items()))
    if not (album.pages or arguments.json):
        print("The album is empty: no game has been played to its end.")
    for problem in album.problems:
        print(f"companion: left out: {problem}", file=sys.stderr)
    return 0
