"""Gets each sentence ready: in Piper's voice, or in the plain one where Piper is missing or broken."""

import threading
from collections import deque
from collections.abc import Callable, Iterable
from pathlib import Path

from companion.speech.speakers import ClipStore, Piper, plain_speech, voices_folder
from companion.storage import folders
from hardware.sound import Clip

PATIENCE = 20.0
"""Seconds that a sentence waits for Piper. After that it goes unsaid, so that two voices never alternate."""
_MAX_WAITING = 2000
_UNLOAD_AFTER = 120.0
_MAX_FAILURES = 3

_SILENCE = Clip(bytes(2000), 22_050)

_Job = tuple[str, Path]


class Synthesiser:
    def __init__(self) -> None:
        self._store = ClipStore(folders.cache() / "speech")
        self._piper = Piper(voices_folder())
        self._changed = threading.Condition()
        self._jobs: dict[_Job, None] = {}
        """In order; the one in hand stays until it is done."""
        self._made: deque[tuple[_Job, Clip]] = deque(maxlen=8)
        self._failures: dict[Path, int] = {}
        self._closed = self.stays = False
        self._thread = threading.Thread(target=self._work, name="piper", daemon=True)
        self._thread.start()

    def prepare(self, sentences: Iterable[str], language: str, first: bool = False) -> None:
        if model := self.model(language):
            jobs = dict.fromkeys((sentence, model) for sentence in sentences)
            with self._changed:
                queue = jobs | self._jobs if first else self._jobs | jobs
                self._jobs = dict.fromkeys(list(queue)[:_MAX_WAITING])
                self._changed.notify_all()

    def clip(self, sentence: str, language: str, unwanted: Callable[[], bool]) -> Clip | None:
        """Waits for Piper a little, or until `unwanted`, which is looked at again on each `nudge`."""
        if model := self.model(language):
            job = (sentence, model)
            if clip := self._store.get(*job):
                return clip
            self.prepare([sentence], language, first=True)
            with self._changed:
                self._changed.wait_for(lambda: job not in self._jobs or unwanted(), PATIENCE)
                clip = dict(self._made).get(job)
            if (clip := clip or self._store.get(*job)) or self.model(language):
                return clip or _SILENCE
        return None if unwanted() else plain_speech(sentence, language)

    def nudge(self) -> None:
        with self._changed:
            self._changed.notify_all()

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify_all()
        self._piper.interrupt()
        self._thread.join(1.0)

    def model(self, language: str) -> Path | None:
        model = self._piper.model(language)
        return model if model and self._failures.get(model, 0) < _MAX_FAILURES else None

    def _work(self) -> None:
        loaded = False
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._jobs or self._closed, _UNLOAD_AFTER if loaded else None)
                job = None if self._closed else next(iter(self._jobs), None)
            if job is None and self.stays and not self._closed:
                continue
            loaded = job is not None
            if job is None:
                self._piper.stop()  # gives its memory back
                if self._closed:
                    return
                continue
            clip = self._make(*job)
            for _retry in range(_MAX_FAILURES):
                clip = clip or (None if self._closed else self._make(*job))
            with self._changed:
                self._jobs.pop(job, None)
                if clip:
                    self._made.append((job, clip))
                self._changed.notify_all()

    def _make(self, sentence: str, model: Path) -> Clip | None:
        if self._store.has(sentence, model) or self._failures.get(model, 0) >= _MAX_FAILURES:
            return None
        clip = self._piper.speak(sentence, model)
        self._failures[model] = 0 if clip else self._failures.get(model, 0) + 1
        if clip:
            self._store.put(sentence, model, clip)
        return clip
