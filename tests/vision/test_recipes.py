import hashlib
import tomllib
from pathlib import Path

import companion


def test_each_network_is_the_one_that_its_recipe_describes():
    networks = sorted(Path(companion.__file__).with_name("vision").rglob("*.onnx"))
    assert networks
    for network in networks:
        recipe = tomllib.loads(network.with_suffix(".toml").read_text())
        checksum = hashlib.sha256(network.read_bytes()).hexdigest()
        assert recipe["sha256"] == recipe["stages"][-1]["sha256"] == checksum, network.name
        for stage in recipe["stages"]:
            assert {"command", "commit", "data"} <= stage.keys()
            assert "unknown" in stage or {"seed", "libraries", "held_out_scenes"} <= stage.keys()
            assert "dirty" not in stage["commit"], "it was trained by code that no commit has"
