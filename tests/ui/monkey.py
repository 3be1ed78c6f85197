"""A small child at the screen and the buttons."""

from pathlib import Path
from random import Random

from companion.engine.events import TOKENS, Player
from companion.games import GAME_IDS
from companion.storage import edition_store, folders, saves, settings
from tests.ui.driver import Window, robot
from tests.ui.playing import Toucher

from companion.ui.game.screen import GameScreen  # isort: skip
from companion.ui.widgets.art import Art  # isort: skip

_AWAY = 12
"""So many touches in the menus, and a parent brings the game back."""


def run_wild(we, game_id, touches, seed):
    """Fails on a crash, a dead end or a secret that shows with no finger down. Gives the screens reached."""
    random, away, reached = Random(seed), 0, set()
    players = [Player(TOKENS[0], "Zoé"), Player(TOKENS[1]), Player(TOKENS[2], bot="easy")]
    we.alone = True
    we.start(game_id, players)
    for _touch in range(touches):
        _do_something(we, random)
        reached.add(we.screen.name)
        assert not hidden_clues_on_screen(we)
        assert we.controls() or we.screen.name == "busy", f"nothing to touch on {we.screen.name}"
        playing = isinstance(we.screen, GameScreen)
        assert not playing or _has_a_way_on(we), f"a dead end at {we.screen.name}"
        away = 0 if playing else away + 1
        if away > _AWAY:
            _bring_back(we, game_id, players)
    _bring_back(we, game_id, players)
    return reached


def furnish(we):
    """Give the family settings, a box and a saved game. Returns their files' contents."""
    settings.save(settings.Settings(volume=40))
    box = edition_store.import_zip(Path(__file__).parents[1] / "samples/edition-1.zip", GAME_IDS)
    we.start("thieves", edition=box.folder)
    we.navigator.home()
    return {path: path.read_bytes() for path in folders.home().rglob("*") if path.is_file()}


def assert_kept(before):
    """A child may play on in a saved game, which only adds lines."""
    for path, data in before.items():
        if path.suffix == ".jsonl":
            assert next(path.parent.glob(f"{path.stem}*")).read_bytes().startswith(data), path
        else:
            assert path.read_bytes() == data, path


def finish(we):
    we.devices.change(setup="none")
    we.tap("pause", "resume")
    Toucher(we).play_until(lambda: False)
    we.wait(lambda: we.screen.name == "win")


def hidden_clues_on_screen(we):
    game = next((screen for screen in we.navigator.stack if isinstance(screen, GameScreen)), None)
    if (
        game is None
        or not hasattr(game.running.snapshot.turn.view, "hideout")
        or game.running.snapshot.turn.view.winner is not None
    ):
        return []
    public = game.running.snapshot.turn.view.hideout
    pieces = game.running.snapshot.art.pieces
    secret = {
        thing.picture: name
        for name, thing in pieces.items()
        if name.startswith(("kind-", "colour-", "hideout-"))
        and name not in (f"kind-{public.kind}", f"colour-{public.colour}", f"hideout-{public.name}")
    }
    return [secret[art.picture] for art in we.widgets(Art) if art.picture in secret]


def _do_something(we, random):
    roll, board = random.random(), we.find("map")
    controls = [control for control in we.controls() if control.name != "pause" or random.random() < 0.2]
    if roll < 0.25:
        we.press(random.choice(("roll", "end")))
    elif roll < 0.5 and board and board.scene.marks:
        we.tap_cell(random.choice(board.scene.marks).cell)
    elif roll < 0.75 and controls:
        robot.tap(*random.choice(controls).center)
    else:
        points = [(random.uniform(0, Window.width), random.uniform(0, Window.height)) for _finger in range(3)]
        fingers = [robot.Finger(*point) for point in points[: random.choice((1, 2))]]
        we.pump(1)
        fingers[0].slide(*points[2])
        for finger in fingers:
            finger.lift()
    we.pump()


def _has_a_way_on(we):
    referee = we.referee
    if referee.question is None or referee.bot_is_due or we.lit:
        return True
    answers = [c for c in we.controls() if c.name.split("-")[0] in {a.kind for a in referee.question.answers}]
    helps = any(we.find(name) for name in ("secret", "find-card", "page-after"))
    cards = referee.wants_card and any(control.name.startswith("card-") for control in we.controls())
    return bool(answers or helps or cards or (referee.wants_cell and we.find("map").scene.marks))


def _bring_back(we, game_id, players):
    we.navigator.home()
    we.pump()
    if (newest := next(saves.unfinished(), None)) and saves.game_of(newest, [game_id]):
        we.tap("continue")
    else:
        we.start(game_id, players)
