"""`companion simulate`: bots play with no window."""

import argparse
import math
import statistics
import time
import uuid
from pathlib import Path
from random import Random

from companion.cli.common import add_edition, add_json, add_mission, print_json, progress
from companion.engine.chance import new_seed
from companion.engine.errors import BadInput
from companion.engine.events import TOKENS, Player
from companion.engine.outcome import Ending
from companion.engine.rules import Setup
from companion.engine.section import suggest
from companion.games import GAME_IDS, check_mission, find_game, game_for
from companion.games.editions import open_edition
from companion.games.parts import BOT_LEVELS
from companion.games.saved import header_for
from companion.games.simulation import Simulation
from companion.storage.files import write_atomically
from companion.storage.logformat import encode_header, encode_line

MAX_GAMES = 1_000_000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", choices=GAME_IDS)
    parser.add_argument("--players", type=int, default=4, metavar="N", help="default: 4")
    parser.add_argument("--games", type=int, default=100, metavar="N", help="default: 100")
    parser.add_argument("--seed", type=int, metavar="S", help="the same seed gives the same games")
    parser.add_argument("--bot", choices=BOT_LEVELS, default="smart", help="default: smart")
    parser.add_argument("--rule", action="append", default=[], help="switch a house rule on, such as short")
    parser.add_argument("--save", type=Path, metavar="DIR", help="write each game there as a saved game")
    add_mission(parser)
    add_edition(parser)
    add_json(parser)


def run(arguments: argparse.Namespace) -> int:
    count = arguments.games
    if not 1 <= count <= MAX_GAMES:
        raise BadInput(f"--games must be from 1 to {MAX_GAMES}, not {count}")
    if arguments.save and arguments.save.exists() and not arguments.save.is_dir():
        raise BadInput("is not a folder", arguments.save)
    setup = _setup(arguments)
    game = game_for(setup)
    seed = new_seed() if arguments.seed is None else arguments.seed
    seeds = Random(str(seed))
    simulation = Simulation(game, setup, [arguments.bot] * arguments.players)
    wins, turns, outcomes = [0] * arguments.players, [], []
    stem = (
        f"{game.id}{f'-mission{setup.mission}' if setup.mission else ''}-{arguments.players}-{arguments.bot}"
    )
    began = time.perf_counter()
    for number in progress(range(1, count + 1), "game"):
        game_seed = seeds.getrandbits(53)
        played = simulation.play(game_seed)
        turns.append(played.turns)
        outcomes.append(played.outcome)
        for place in played.places:
            wins[place] += 1
        if arguments.save:
            name = f"{stem}-{seed}-{number:0{len(str(count))}}.jsonl"
            header = encode_header(
                header_for(setup, game_seed)._replace(id=uuid.uuid5(uuid.NAMESPACE_OID, name).hex)
            )
            write_atomically(arguments.save / name, header + b"".join(map(encode_line, played.entries())))
    seconds = time.perf_counter() - began
    turns.sort()
    lengths = {
        "median": statistics.median(turns),
        "p95": turns[math.ceil(0.95 * count) - 1],
        "max": turns[-1],
    }
    finished = sum(outcome.ending is not Ending.GIVEN_UP for outcome in outcomes)
    won, close = sum(outcome.won for outcome in outcomes), sum(outcome.close for outcome in outcomes)
    if arguments.json:
        summary = {"games": count, "finished": finished, "wins": wins, "turns": lengths}
        summary |= {"won": won, "close": close} if setup.mission else {}
        print_json({**summary, "seconds": round(seconds, 4), "seed": seed})
    else:
        print(f"{finished} of {count} games finished in {seconds:.1f} s (seed {seed})")
        if setup.mission:
            print(f"The table won {won / count:.1%} of them, and {close / count:.1%} were close")
        else:
            print("Wins by place in the turn order:", ", ".join(f"{share / count:.1%}" for share in wins))
        print("Turns: median {median:g}, 95% within {p95}, longest {max}".format(**lengths))
    return 0


def _setup(arguments: argparse.Namespace) -> Setup:
    setup = Setup(open_edition(find_game(arguments.game), arguments.edition), (), {}, arguments.mission)
    check_mission(setup)
    game = game_for(setup)
    if arguments.players not in game.seats:
        seats = f"{min(game.seats)} to {max(game.seats)}"
        raise BadInput(f"--players must be from {seats} for {game.id}, not {arguments.players}")
    for rule in arguments.rule:
        if rule not in game.options:
            raise BadInput(f"{game.id} has no house rule {rule!r}{suggest(rule, game.options)}")
    players = tuple(Player(token, bot=arguments.bot) for token in TOKENS[: arguments.players])
    return setup._replace(players=players, options=dict.fromkeys(arguments.rule, True))
