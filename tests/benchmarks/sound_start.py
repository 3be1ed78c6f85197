"""From an input of a real game to the start of its sound at a PulseAudio null sink, and what the mixer costs.

It starts a PulseAudio of its own, so it needs Debian's `pulseaudio` and `pulseaudio-utils`. The time includes
the rules, the disk, decoding, the mixer's process, its buffer and the recorder's. No speaker is involved.
"""

import argparse
import os
import re
import subprocess
import tempfile
import threading
import time
from contextlib import ExitStack, closing
from pathlib import Path
from statistics import median, quantiles

import numpy as np

from companion.engine.rules import Setup
from companion.games import GAME_IDS, find_game
from companion.games.editions import open_edition
from companion.games.inputs import Signal
from companion.play.devices import Devices
from companion.speech.mixer_server import STAYS_OPEN
from companion.speech.voice import Voice
from tests.benchmarks.lost_lines import CHILDREN, Table
from tests.hardware.waiting import eventually
from tests.play.listening import Listener

AUDIBLE = 0.002
"""Of full scale: 54 dB down."""


class Sink:
    def __init__(self, folder, stack):
        os.environ |= {"PULSE_SERVER": f"unix:{folder}/pulse", "PULSE_RUNTIME_PATH": f"{folder}/run"}
        os.environ |= {"PULSE_STATE_PATH": f"{folder}/state", "PULSE_COOKIE": f"{folder}/cookie"}
        modules = ("null-sink rate=48000", f"native-protocol-unix socket={folder}/pulse auth-anonymous=1")
        server = ["pulseaudio", "-n", "--exit-idle-time=-1", *(f"--load=module-{one}" for one in modules)]
        stack.callback(stack.enter_context(subprocess.Popen(server, stderr=subprocess.DEVNULL)).terminate)
        eventually(Path(folder, "pulse").exists)
        recorder = ["parec", "-d", "null.monitor", "--format=float32le", "--channels=1", "--latency-msec=5"]
        self._recorder = subprocess.Popen(recorder, stdout=subprocess.PIPE, bufsize=0)
        stack.callback(self._recorder.terminate)
        self.began_at = self._heard_at = self._recorded_at = 0.0
        threading.Thread(target=self._listen, daemon=True).start()
        eventually(lambda: self._recorded_at)

    def wait_for_silence(self):
        since = time.monotonic()
        eventually(lambda: self._recorded_at - max(since, self._heard_at) > 0.2)
        self.began_at = 0.0

    def milliseconds_since(self, start):
        return (eventually(lambda: self.began_at) - start) * 1000

    def _listen(self):
        while chunk := self._recorder.stdout.read(1 << 16):
            self._recorded_at = time.monotonic()
            if np.abs(np.frombuffer(chunk, np.float32)).max() > AUDIBLE:
                self._heard_at = self._recorded_at
                self.began_at = self.began_at or self._recorded_at


class Aloud(Listener):
    """The game's clock is simulated, and the real voice is heard only while a move is being timed."""

    voice = first = None

    def say(self, lines, language):
        if self.voice:
            self.first = self.first or "a line"
            self.voice.say(lines, language)

    def effect(self, effect):
        if self.voice:
            self.first = self.first or "an effect"
            self.voice.effect(effect)


class TimedTable(Table):
    def send(self, given, *arguments, **options):
        self.sent_at = time.monotonic()
        super().send(given, *arguments, **options)


def time_a_game(game_id, language, moves, voice, sink):
    with closing(Devices(camera="none", language=language)) as devices:
        aloud = Aloud()
        table = TimedTable(devices, Setup(open_edition(find_game(game_id)), CHILDREN, {}), 1, (2, 2), aloud)
        for move in range(moves):
            table.pause()
            voice.hush()
            sink.wait_for_silence()
            aloud.voice, aloud.first = voice, None
            table.move() if move % 5 and table.turn.question else table.send(Signal.SAY_AGAIN)
            aloud.voice = None
            if aloud.first:
                yield aloud.first, sink.milliseconds_since(table.sent_at)
        table.session.close()


def time_an_effect(voice, sink):
    sink.wait_for_silence()
    start = time.monotonic()
    voice.effect("card")
    return sink.milliseconds_since(start)


def core_share(process, seconds):
    def used():
        tasks = Path(f"/proc/{process}/task").glob("*/schedstat")
        return sum(int(task.read_text().split()[0]) for task in tasks) / 1e9

    before = used()
    time.sleep(seconds)
    return f"{(used() - before) / seconds:.1%} of a core"


def report_the_cost(voice, sink):
    process = voice._mixer._process.pid
    voice.music(find_game(GAME_IDS[0]).theme)
    time.sleep(1)
    print(f"the mixer, with music: {core_share(process, 5)}")
    memory = dict(re.findall(r"(\w+): +(\d+)", Path(f"/proc/{process}/smaps_rollup").read_text()))
    print(f"its memory: {int(memory['Rss']) / 977:.0f} MB, {int(memory['Anonymous']) / 977:.0f} MB its own")
    voice.music(None)
    voice.hush()
    time.sleep(1)
    print(f"silent, with the card open: {core_share(process, 5)}")
    time.sleep(STAYS_OPEN - 3)
    print(f"silent, with the card closed: {core_share(process, 5)}")
    print(f"the sound that opens the card again: {time_an_effect(voice, sink):.0f} ms")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--moves", type=int, default=100, help="in each game")
    moves = parser.parse_args().moves
    with ExitStack() as stack:
        os.environ["COMPANION_HOME"] = folder = stack.enter_context(tempfile.TemporaryDirectory())
        sink, voice = Sink(folder, stack), stack.enter_context(closing(Voice(70)))
        print(f"the first sound, which starts the mixer: {time_an_effect(voice, sink):.0f} ms")
        games = zip(GAME_IDS, ("fr", "en"), strict=False)
        times = [timed for game in games for timed in time_a_game(*game, moves, voice, sink)]
        for kinds in (["an effect"], ["a line"], ["an effect", "a line"]):
            some = [milliseconds for kind, milliseconds in times if kind in kinds]
            within = quantiles(some, n=20, method="inclusive")[18]
            print(
                f"{' or '.join(kinds)} first, {len(some)} times: median {median(some):.0f} ms,",
                f"95% within {within:.0f} ms, worst {max(some):.0f} ms",
            )
        report_the_cost(voice, sink)


if __name__ == "__main__":
    main()
