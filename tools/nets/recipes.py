"""Beside each NAME.onnx lies NAME.toml, which says how it was made, one stage of training after another."""

import hashlib
import platform
import subprocess
import tomllib
from importlib.metadata import version
from pathlib import Path

import cv2
import tomli_w

LIBRARIES = ("numpy", "onnx", "pillow", "scikit-image", "torch")
HEAD = """\
# Written by tools/nets. To make a stage again, check out its commit and run its command.
# With --resume, first put in place the network and recipe of the stage before, from this file's history.

"""


def checksum(network):
    return hashlib.sha256(network.read_bytes()).hexdigest()


def stage(program, arguments, packages):
    """What is known before the training starts."""
    options = {
        name: value for name, value in vars(arguments).items() if name != "folder" and value is not False
    }
    words = [f"--{name}" if value is True else f"--{name} {value}" for name, value in options.items()]
    describe = ["git", "describe", "--always", "--dirty", "--exclude=*"]
    return {
        "command": " ".join([program, "FOLDER", *words]),
        "commit": subprocess.check_output(describe, cwd=Path(__file__).parent, text=True).strip(),
        "seed": arguments.seed,
        "data": "Scenes rendered from our art, Noto Emoji, scikit-image's samples and the packages.",
        "packages": packages,
        "libraries": {"python": platform.python_version(), "opencv": cv2.__version__}
        | {name: version(name) for name in LIBRARIES},
    }


def stages(network):
    recipe = tomllib.loads(network.with_suffix(".toml").read_text())
    if recipe["sha256"] != checksum(network):
        raise SystemExit(f"{network} is not the network that its recipe describes")
    return recipe["stages"]


def write(network, earlier, last):
    made = {"sha256": checksum(network)}
    recipe = {"network": network.name, **made, "stages": [*earlier, last | made]}
    network.with_suffix(".toml").write_text(HEAD + tomli_w.dumps(recipe))
