import json

import cv2
import numpy as np

from companion.cli.main import main
from tests.benchmarks.board_camera import studio


def test_each_picture_gets_a_line_and_a_bad_one_stops_nothing(tmp_path, capsys):
    shot = studio("police").shoot(4)
    board, table, broken = (str(tmp_path / name) for name in ("plateau é.JPG", "table.png", "broken.jpg"))
    (tmp_path / "plateau é.JPG").write_bytes(shot.jpeg)
    (tmp_path / "broken.jpg").write_text("no picture")
    cv2.imwrite(table, np.full((300, 400), 120, np.uint8))

    assert main(["scan", "--board", "police", broken, board, table, "--json"]) == 2
    output = capsys.readouterr()
    first, second = map(json.loads, output.out.splitlines())
    assert (first["image"], first["found"], first["cells"]) == (board, True, shot.truth)
    assert (second["found"], second["cells"]) == (False, dict.fromkeys(shot.truth))
    assert "broken.jpg" in output.err
    assert "table.png: no board" in output.err

    assert main(["scan", "--board", "police", board, table]) == 0
    text = capsys.readouterr().out
    assert "10 taken, 114 empty, 0 hidden or unsure" in text
    assert "table.png: no board" in text
