"""The manual's commands and examples work."""

import argparse
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from importlib import import_module

import cv2
import pytest

from companion.art.raster import pixels
from companion.cli.main import COMMANDS, main
from companion.games import GAME_IDS, find_game
from companion.games.editions import open_edition
from companion.games.thieves.rules.contents import objects
from companion.vision import board, cards
from tests.manual.pages import DOCS, PAGES, ROOT, blocks, code_spans, every_page, name_of, text
from tests.vision.test_dice import PIPS, draw_die, table

STAND_INS = {"G": "thieves", "GAME": "thieves", "leap-frog": "thieves", "N": "2", "S": "1", "SEAT": "0"}
ONLY_NAMED = ("companion scan --dice", "companion scan --board")
MISSIONS, NEW_GAME = DOCS / "developing/adding-a-mission.md", DOCS / "developing/adding-a-game.md"
RUN_ELSEWHERE = (MISSIONS, NEW_GAME, DOCS / "reference/figures.md")
"""Their commands need a changed project (below), Leapfrog (tests/games/test_installed.py) or minutes."""


def shell_lines(page):
    lines = [line for block in blocks(page, "sh") for line in block.splitlines()]
    return lines + re.findall(r"^\$ (.*)", "".join(blocks(page, "console")), re.MULTILINE)


def app_arguments(line):
    """None for a line that does not run the app."""
    found = re.match(r"(?:\./play\.sh|companion)(?: |$)(.*?)(?: \| .*)?$", line)
    return found and shlex.split(found[1], comments=True)


def python(*arguments, path):
    """The first folder of `path` is also the current one."""
    env = {**os.environ, "PYTHONPATH": os.pathsep.join(map(str, path))}
    done = subprocess.run([sys.executable, *arguments], env=env, cwd=path[0], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@every_page
def test_every_command_is_accepted_by_the_real_parser(page, monkeypatch):
    for name in COMMANDS:
        monkeypatch.setattr(f"companion.cli.{name}.run", lambda _arguments: 0)
    for line in (*shell_lines(page), *code_spans(page)):
        words = app_arguments(line)
        if words and words[0] in COMMANDS and (len(words) == 1 or line in ONLY_NAMED):
            continue
        if words:
            assert main([STAND_INS.get(word, word) for word in words]) == 0, line


def test_the_page_of_commands_has_every_command_and_flag_and_no_other():
    flags, page = set(), DOCS / "commands.md"
    for name in COMMANDS:
        assert f"`companion {name}" in text(page)
        parser = argparse.ArgumentParser(add_help=False)
        import_module(f"companion.cli.{name}").add_arguments(parser)
        flags |= {action.option_strings[0] for action in parser._actions if action.option_strings}
    assert set(re.findall(r"(?<![\w-])--?[a-z][\w-]*", " ".join(code_spans(page)))) == flags


def test_the_page_of_commands_has_every_reason_for_being_unsure():
    assert {*board.REASONS, *cards.REASONS} - set(code_spans(DOCS / "commands.md")) == set()


@every_page
def test_every_tool_and_benchmark_exists_with_its_flags(page):
    for line in (*shell_lines(page), *code_spans(page)):
        if found := re.search(r"python -m ((?:tests|tools)\.[\w.]*\w)(?![\w.])(.*)", line):
            path = ROOT / found[1].replace(".", "/")
            files = list(path.glob("*.py")) if path.is_dir() else [path.with_suffix(".py")]
            source = "".join(map(text, files))
            assert [flag for flag in re.findall(r"--[\w-]+", found[2]) if f'"{flag}"' not in source] == []


def can_run_here(words):
    return bool(words) and words[0] != "doctor" and (words[0] != "play" or "--no-window" in words)


def examples():
    """Each block that has a command to run. Printing a kit and playing the demo take seconds."""
    pages = [page for page in PAGES if page not in RUN_ELSEWHERE]
    shown = {block: page for page in pages for block in blocks(page, "sh")}
    for block, page in shown.items():
        if commands := {words[0] for words in map(app_arguments, block.splitlines()) if can_run_here(words)}:
            marks = [pytest.mark.slow] if commands & {"print", "play"} else []
            yield pytest.param(block, id=name_of(page), marks=marks)


@pytest.mark.parametrize("block", list(examples()))
def test_the_examples_run(block, tmp_path, monkeypatch):
    (tmp_path / "companion").symlink_to(ROOT / "companion")
    monkeypatch.chdir(tmp_path)
    for line in block.splitlines():
        if line.startswith("cp "):
            subprocess.run(shlex.split(line), check=True)
        elif can_run_here(words := app_arguments(line)):
            assert main(words) == 0, line
            assert "-o" not in words or (tmp_path / words[words.index("-o") + 1]).stat().st_size


def test_watch_prints_what_the_manual_shows(monkeypatch, capsys):
    [example] = blocks(DOCS / "commands.md", "console")
    command, shown = example.splitlines()
    monkeypatch.chdir(ROOT)
    assert main(app_arguments(command.removeprefix("$ "))) == 0
    assert json.loads(capsys.readouterr().out.splitlines()[-1]) == json.loads(shown)


@pytest.mark.slow
def test_a_taught_deck_becomes_a_box_that_the_camera_plays_with(tmp_path, monkeypatch):
    page, game = DOCS / "reference/editions.md", find_game("thieves")
    monkeypatch.chdir(tmp_path)
    (box := tmp_path / "my-box").mkdir()
    drawn = game.art(open_edition(game, game.first), "en").cards
    listing = blocks(page, "toml")[0]
    others = [card for card in objects(open_edition(game, game.first)) if card != "teapot"][:11]
    listing += "".join(f'{card} = {{ picture = "{card}.jpg" }}\n' for card in others)
    (box / "edition.toml").write_text(listing, encoding="utf-8")
    faces = {card: card for card in ("teapot", *others)} | {"whistle": "pass"}
    for card, face in faces.items():
        picture = pixels(drawn[face].picture, 6)[..., :3]
        cv2.imwrite(str(box / f"{card}.jpg"), picture)
        (folder := tmp_path / "cards" / card).mkdir(parents=True)
        for number, table_colour in enumerate([(60, 90, 40), (40, 40, 90)]):
            photo = cv2.copyMakeBorder(picture, *[90] * 4, cv2.BORDER_CONSTANT, value=table_colour)
            cv2.imwrite(str(folder / f"{number}.jpg"), photo)

    for command in ("companion teach cards -o my-box/cards.deck", "companion check my-box"):
        assert command in code_spans(page)
        assert main(app_arguments(command)) == 0

    edition = open_edition(game, box)
    deck = cards.deck_for(edition, game.art(edition, "en"))
    assert set(deck.labels) == set(faces)
    assert (deck.face("whistle") == cards.Deck.load(box / "cards.deck").face("whistle")).all()
    assert deck.read(cv2.imread("cards/whistle/0.jpg")).card == "whistle"


def pages_with_python():
    """The camera's examples take seconds."""
    for page in PAGES:
        if (code := "".join(blocks(page, "python"))) and page != MISSIONS:
            yield pytest.param(page, id=name_of(page), marks=[pytest.mark.slow] * ("Rig(" in code))


@pytest.mark.parametrize("page", list(pages_with_python()))
def test_the_python_examples_run(page, tmp_path):
    """In a process of their own, because making a `Game` adds its translations to the app's."""
    draw_die(throw := table(), 300, 200, PIPS[5])
    cv2.imwrite(str(tmp_path / "throw.jpg"), throw)
    program = "".join(f"exec({block!r}, scope := {{}})\n" for block in blocks(page, "python"))
    if page == NEW_GAME:  # its last example is a mission, which is played here
        program += """
from companion.engine.events import Player
from companion.engine.rules import Setup
from companion.games.editions import open_edition
from companion.games.simulation import Simulation
game = scope["GAME"].campaign.parts(scope["GAME"])
setup = Setup(open_edition(game), (Player("red"), Player("blue")), {}, mission=1)
endings = {Simulation(game, setup, ["random"] * 2).play(seed).outcome.ending for seed in range(50)}
assert endings == {"won-together", "lost"}, endings
"""
    python("-c", program, path=(tmp_path, ROOT, ROOT / "tests/games/leap-frog"))


@pytest.fixture(scope="module")
def with_ninth_missions(tmp_path_factory):
    """A copy of the project, changed as the page says."""
    top = tmp_path_factory.mktemp("project")
    for package in ("companion", "calibration", "hardware"):
        shutil.copytree(ROOT / package, top / package)
    opened = re.findall(r"Open\s+`(\S+\.py)`", text(MISSIONS))
    for name, entry in zip(opened, blocks(MISSIONS, "python"), strict=True):
        end = list(re.finditer(r"^[)}]$", text(ROOT / name), re.MULTILINE))[-1].start()
        (top / name).write_text(text(ROOT / name)[:end] + entry + text(ROOT / name)[end:], encoding="utf-8")
    created = re.findall(r"Create the file\s+`(\S+\.po)`", text(MISSIONS))
    for name, french in zip(created, blocks(MISSIONS, "po"), strict=True):
        (top / name).write_text(french, encoding="utf-8")
    return top


def test_the_ninth_missions_have_their_french_and_pictures_and_bots_play_them(with_ninth_missions):
    commands = [words for words in map(app_arguments, shell_lines(MISSIONS)) if words]
    program = f"""
from companion.art.picture import emoji
from companion.cli.main import main
from companion.games import find_game
from companion.games.police.missions.catalogue import CASES
from companion.words import _
for game in {GAME_IDS}:
    ninth = find_game(game).mission(9)
    for phrase in (ninth.title, *ninth.opening, ninth.won, ninth.lost):
        assert emoji(phrase.picture) and _(phrase.text, "fr") != phrase.text, phrase
for page in CASES[9].opening:
    assert all(emoji(word) for word in page.rebus.split() if word not in ("fred", ">"))
for words in {commands}:
    assert main([*words, "--games", "3", "--json"]) == 0
"""
    scores = [json.loads(line) for line in python("-c", program, path=[with_ninth_missions]).splitlines()]
    assert [score["finished"] for score in scores] == [3] * 4


@pytest.mark.slow
@pytest.mark.parametrize("game", GAME_IDS)
def test_the_demo_plays_a_ninth_mission_in_the_window(with_ninth_missions, game):
    demo = f"play --game {game} --mission 9 --edition first --demo --fast --lang fr --seed 2 --json"
    score = json.loads(python("-m", "companion", *demo.split(), path=[with_ninth_missions]))
    assert score["turns"] > 1 and score["misread"] == 0
