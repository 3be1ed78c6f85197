"""Sentences that Piper has not recorded when their moment comes, in whole games with no camera.

A stand-in for Piper takes as long over a sentence as `--pace` times its length when spoken.
The clock runs fast, and a player takes three seconds over each thing, once the voice has finished.
"""

import argparse
import os
import tempfile
import time
from pathlib import Path
from random import Random
from unittest import mock

from companion.engine.events import Player
from companion.games import GAME_IDS
from companion.play.devices import Devices
from companion.play.rehearsal import rehearse_ahead
from companion.play.warm_up import record_lines
from companion.speech.speakers import Piper
from companion.speech.synthesiser import Synthesiser
from companion.speech.voice import Voice
from companion.words import LANGUAGES
from hardware.sound import Clip, Speaker
from tests.play.headless import Family

HASTE, SIGNS_A_SECOND, THINKING = 60, 14, 3
CHILDREN = (Player("red", "Zoé"), Player("blue", "Hugo"), Player("green", "Inès"))


def pass_time(seconds):
    time.sleep(seconds / HASTE)


def play(devices, game_id, seed, setting_up):
    say, we = devices.voice.say, Family(devices, game_id, CHILDREN, seed=seed)
    devices.voice.say, referee = say, we.session.referee
    tabletop = referee.game.tabletop(referee.setup, Random(seed), referee.history())
    bots = [referee.game.bot("medium", referee.setup, seat, Random(seat)) for seat in range(len(CHILDREN))]
    pass_time(setting_up)
    seen = 0
    while question := referee.question:
        for events in range(seen, len(referee) + 1):
            for seat, bot in enumerate(bots):
                bot.observe(we.opened.match.view_after(events, seat))
        seen = len(referee) + 1
        if we.lit == {"roll"} or question.answers[0].kind == "roll":
            we.press("roll")
        elif len(question.answers) == 1:
            we.answer(question.answers[0])
        else:
            seat = question.seat
            we.answer(tabletop.answer(referee.view) or bots[seat].choose(we.opened.match.view(seat)))
        while devices.voice.busy:
            pass_time(0.3)
        pass_time(THINKING)
        we.now += THINKING
    we.session.close()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pace", type=float, default=1)
    parser.add_argument("--cold", action="store_true", help="without the installer's warm-up")
    parser.add_argument("--setting-up", type=float, default=120, help="seconds before the first roll")
    arguments, asked, clip = parser.parse_args(), [], Synthesiser.clip
    pace = [arguments.pace]

    def speak(_piper, line, _model):
        pass_time(pace[0] * len(line) / SIGNS_A_SECOND)
        return Clip(bytes(2 * len(line)), SIGNS_A_SECOND)

    def noted(synthesiser, sentence, language, unwanted):
        asked.append((sentence, synthesiser._store.has(sentence, synthesiser.model(language))))
        return clip(synthesiser, sentence, language, unwanted)

    with (
        mock.patch.multiple(Piper, speak=speak, model=lambda _piper, language: Path(language)),
        mock.patch.object(
            Speaker, "play", lambda _self, said, *_: pass_time(len(said.samples) / 2 / said.rate) or True
        ),
        mock.patch.object(Synthesiser, "clip", noted),
        mock.patch.object(Voice, "effect"),
        mock.patch("companion.speech.voice.disguised", lambda said, _timbre: said),
    ):
        for game_id, language in ((game_id, language) for game_id in GAME_IDS for language in LANGUAGES):
            with tempfile.TemporaryDirectory() as home:
                os.environ |= {"COMPANION_HOME": home, "XDG_CACHE_HOME": f"{home}/cache"}
                pace[0] = 0
                if not arguments.cold:
                    record_lines()
                pace[0] = arguments.pace
                devices = Devices(camera="none", language=language)
                rehearse_ahead(devices)
                for seed in (1, 2):
                    asked.clear()
                    play(devices, game_id, seed, arguments.setting_up if seed == 1 else 10)
                    late = [sentence for sentence, ready in asked if not ready]
                    print(
                        f"{game_id}, {language}, game {seed}: {len(late)} of {len(asked)}",
                        late[:6],
                        flush=True,
                    )
                devices.close()


if __name__ == "__main__":
    main()
