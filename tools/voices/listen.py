"""Has Whisper write down what it hears, and counts the words that it mishears.

usage: python -m tools.voices.listen LANGUAGE [TRANSCRIPT...] [--sample N]

With transcripts from `companion play --demo --audio`, each line of four words or more is heard alone, as it
was played. With none, the whole script is heard, many sentences at a time, to find those that need mending.
"""

import argparse
import json
import random
import re
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import jiwer
import numpy as np
import soundfile
from ctranslate2.converters import TransformersConverter
from faster_whisper import WhisperModel
from num2words import num2words

from companion.games import OUR_IDS
from companion.speech import recordings
from companion.speech.clips import RATE, Samples, decode, loudness, resampled, silence
from companion.words import LANGUAGES
from tools.voices.record import STUDIO, zips

MODEL, WHISPER_RATE, WINDOW_SECONDS = "openai/whisper-small", 16_000, 26
FEWEST_WORDS = 4


class Line(NamedTuple):
    speaker: str
    text: str
    samples: Samples


def whisper():
    folder = STUDIO / "whisper"
    if not folder.exists():
        files = ["tokenizer.json", "preprocessor_config.json"]
        TransformersConverter(MODEL, copy_files=files).convert(folder, quantization="int8")
    return WhisperModel(str(folder), compute_type="int8", cpu_threads=1)


def words_of(text, language):
    """Capitals and punctuation do not count, and a number is the same in figures and in words."""
    text = re.sub(r"\d+", lambda number: f" {num2words(number[0], lang=language)} ", text)
    return re.findall(r"\w+", text.lower().replace("œ", "oe"))


def hear(model, samples, language):
    options = {"beam_size": 1, "temperature": 0, "without_timestamps": True, "max_new_tokens": 220}
    return " ".join(
        part.text
        for part in model.transcribe(resampled(samples, WHISPER_RATE / RATE), language, **options)[0]
    )


def mistakes(lines, heard, language):
    """For each line: how many words were changed, lost or added, and the words heard in its place."""
    said, heard = [words_of(line.text, language) for line in lines], words_of(heard, language)
    owners = [place for place, words in enumerate(said) for _word in words]
    wrong, written = [0] * len(lines), [[] for _line in lines]
    for chunk in jiwer.process_words(" ".join(map(" ".join, said)), " ".join(heard)).alignments[0]:
        theirs = heard[chunk.hyp_start_idx : chunk.hyp_end_idx]
        for step in range(max(chunk.ref_end_idx - chunk.ref_start_idx, len(theirs))):
            owner = owners[max(min(chunk.ref_start_idx + step, chunk.ref_end_idx - 1), 0)]
            wrong[owner] += chunk.type != "equal"
            written[owner] += theirs[step : step + 1]
    return zip(wrong, map(" ".join, written), strict=True)


def played(transcripts, sample):
    """`sample` is how many different lines of each speaker to draw at random."""
    rows = {
        row["text"]: row for path in transcripts for row in map(json.loads, path.read_text().splitlines())
    }
    lines = [
        Line(row["speaker"], text, soundfile.read(row["audio"], dtype="float32")[0])
        for text, row in rows.items()
    ]
    peak = max(abs(line.samples).max() for line in lines)
    levels = [loudness(line.samples) for line in lines]
    print(f"{sum(row['recorded'] for row in rows.values())} of {len(rows)} different lines are recorded")
    print(f"{min(levels):.1f} to {max(levels):.1f} LUFS, peak {peak:.2f}")
    random.Random(0).shuffle(lines)
    drawn = Counter()
    for line in lines:
        if len(re.findall(r"\S*\w\S*", line.text)) >= FEWEST_WORDS and drawn[line.speaker] < sample:
            drawn[line.speaker] += 1
            yield [line]


def whole_script(language, only):
    for path, script in zips(OUR_IDS, language).items():
        window = []
        for entry, wanted in (
            random.Random(0).sample(script, len(script)) if only in (None, path.stem) else ()
        ):
            if not entry.key.startswith("@"):
                take = decode(recordings.recorded(recordings.file_name(entry.key), language, entry.speaker))
                window.append(Line(entry.speaker, wanted.text, np.concatenate([take, silence(0.3)])))
            if sum(len(line.samples) for line in window) > WINDOW_SECONDS * RATE:
                yield window[:-1]
                window = window[-1:]
        yield from filter(None, [window])


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("language", choices=LANGUAGES)
    parser.add_argument("transcripts", nargs="*", type=Path)
    parser.add_argument("--sample", type=int, default=1000, help="at most so many lines of each speaker")
    parser.add_argument("--speaker", help="with no transcript: only this speaker")
    arguments = parser.parse_args()
    language, model, misheard, said = arguments.language, whisper(), Counter(), Counter()
    paths = arguments.transcripts
    for lines in played(paths, arguments.sample) if paths else whole_script(language, arguments.speaker):
        heard = hear(model, np.concatenate([line.samples for line in lines]), language)
        for line, (wrong, written) in zip(lines, mistakes(lines, heard, language), strict=True):
            misheard[line.speaker] += wrong
            said[line.speaker] += len(words_of(line.text, language))
            if wrong:
                print(f"{line.speaker}: {line.text} -> {written}", flush=True)
    misheard["all"], said["all"] = misheard.total(), said.total()
    for speaker, count in said.items():
        print(f"{speaker}: {misheard[speaker]} of {count} words misheard, {misheard[speaker] / count:.1%}")


if __name__ == "__main__":
    main()
