"""Real photographs to lay dice on and among, from their makers' packages. None of them shows a die."""

import importlib.util
import subprocess
import zipfile
from pathlib import Path

import cv2
import numpy as np

PACKAGES = ("mate-backgrounds", "sweethome3d", "tuxpaint-stamps-default")
SAMPLES = "astronaut.png brick.png camera.png chelsea.png coffee.png coins.png grass.png gravel.png"
"""Those of scikit-image's samples that are CC0 or in the public domain."""


def fetch(folder):
    """Unpacks Debian's packages in `folder`, without installing them, and gives their versions."""
    folder.mkdir(parents=True, exist_ok=True)
    versions = {}
    for name in PACKAGES:
        if not list(folder.glob(f"{name}_*.deb")):
            subprocess.run(["apt-get", "download", name], cwd=folder, check=True)
        (package,) = folder.glob(f"{name}_*.deb")
        if not (folder / "usr/share/doc" / name).exists():
            subprocess.run(["dpkg-deb", "--extract", package, folder], check=True)
        versions[name] = package.name.split("_")[1]
    return versions


def textures(folder):
    """Wood, stone, tiles, plants and more, each at least 256 pixels each way."""
    samples = Path(importlib.util.find_spec("skimage").origin).parent / "data"
    found = [cv2.imread(str(samples / name)) for name in SAMPLES.split()]
    for file in sorted(folder.glob("usr/share/backgrounds/mate/nature/*.jpg")):
        found.append(cv2.imread(str(file), cv2.IMREAD_REDUCED_COLOR_2))
    with zipfile.ZipFile(folder / "usr/share/sweethome3d/sweethome3d.jar") as jar:
        for name in sorted(jar.namelist()):
            if "/textures/" in name and name.endswith(".jpg"):
                tile = cv2.imdecode(np.frombuffer(jar.read(name), np.uint8), cv2.IMREAD_COLOR)
                found.append(np.tile(tile, (256 // tile.shape[0] + 1, 256 // tile.shape[1] + 1, 1)))
    return found


def objects(folder):
    """Fruit, coins, toys, tools, signs and animals, with their opacity."""
    found = []
    for file in sorted(folder.glob("usr/share/tuxpaint/stamps/**/*.png")):
        picture = cv2.imread(str(file), cv2.IMREAD_UNCHANGED)
        if picture.dtype == np.uint8 and picture.shape[2:] == (4,):
            size = np.ceil(np.multiply(picture.shape[1::-1], 72 / max(picture.shape))).astype(int)
            found.append(cv2.resize(picture, size.tolist(), interpolation=cv2.INTER_AREA))
    return found
