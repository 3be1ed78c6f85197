"""Writes down each misread and tap as it happens, so that a demo that gets stuck still explains itself."""

import json
from pathlib import Path

import cv2

from companion.demo.judge import Finding
from hardware.frames import Image


class FindingsLog:
    def __init__(self, file: Path | None, pictures: Path | None) -> None:
        """With a folder for `pictures`, each line of the file comes with the camera's frame."""
        self._file, self._pictures = file, pictures

    def add(self, finding: Finding, frame: Image | None) -> None:
        if self._file is None:
            return
        with self._file.open("a", encoding="utf-8") as file:
            print(json.dumps(finding._asdict(), ensure_ascii=False), file=file)
        if self._pictures and frame is not None:
            name = f"{finding.kind}-{finding.seconds:07.2f}.jpg"
            (self._pictures / name).write_bytes(cv2.imencode(".jpg", frame)[1].tobytes())
