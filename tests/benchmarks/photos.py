"""The peak memory of opening the largest pictures that the limits allow, each in a process of its own."""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image

SAMPLE = Path(__file__).parents[1] / "samples" / "cards-1-beast.jpg"
CASES = [
    ("plain.jpg", 120, "RGB", {}),
    ("progressive.jpg", 70, "RGB", {"progressive": True, "subsampling": 0}),
    ("colour.png", 120, "RGB", {"compress_level": 1}),
    ("clear.png", 120, "RGBA", {"compress_level": 1}),
    ("grey16.png", 120, "I;16", {"compress_level": 1}),
    ("phone.avif", 65, "RGB", {"speed": 10}),
    ("web.webp", 30, "RGBA", {"method": 0}),
    ("print.tif", 70, "CMYK", {"compression": "tiff_lzw"}),
    ("too-large.png", 125, "L", {"compress_level": 1}),
]
OPEN = """
import pathlib, sys, time
import companion.cli.scan as scan
began, outcome = time.perf_counter(), "read"
try:
    scan.read_scaled(pathlib.Path(sys.argv[1]), scan.BOARD_PIXELS)
except scan.BadInput as error:
    outcome = error.cause
peak = int(pathlib.Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]) * 1024
seconds = time.perf_counter() - began
print(f"{pathlib.Path(sys.argv[1]).name}: {peak / 1e6:.0f} MB, {seconds:.1f} s, {outcome}")
"""


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pictures", nargs="*", help="these instead, such as a phone's HEIC")
    paths = parser.parse_args().pictures
    with tempfile.TemporaryDirectory() as folder:
        for name, millions, mode, options in [] if paths else CASES:
            paths.append(Path(folder, name))
            picture = Image.open(SAMPLE).convert("L" if mode == "I;16" else mode).convert(mode)
            picture.resize((10_000, millions * 100), Image.Resampling.NEAREST).save(paths[-1], **options)
        for path in paths:
            subprocess.run([sys.executable, "-c", OPEN, path], check=True)


if __name__ == "__main__":
    main()
