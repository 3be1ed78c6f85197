import json
from pathlib import Path

import pytest

from companion.cli.main import main

SAMPLE = Path(__file__).parents[1] / "samples" / "thieves-game-1.jsonl"


def views(capsys, file, *words):
    assert main(["replay", str(file), "--json", *words]) == 0
    return [json.loads(line) for line in capsys.readouterr().out.splitlines()]


def changed(tmp_path, change):
    file = tmp_path / "game.jsonl"
    file.write_text("".join(change(SAMPLE.read_text().splitlines(keepends=True))))
    return file


def test_there_is_a_view_at_the_start_and_after_each_event(capsys):
    lines = views(capsys, SAMPLE)
    assert [line["n"] for line in lines] == list(range(len(SAMPLE.read_text().splitlines())))
    assert [line["view"]["winner"] is None for line in lines] == [True] * (len(lines) - 1) + [False]


def test_an_undo_shows_the_view_that_it_goes_back_to(capsys, tmp_path):
    lines = views(capsys, changed(tmp_path, lambda lines: [*lines[:12], '{"undo":2}\n']))
    assert lines[-1]["view"] == lines[9]["view"]


def test_a_last_line_that_was_cut_short_is_left_out(capsys, tmp_path):
    assert len(views(capsys, changed(tmp_path, lambda lines: [*lines[:10], lines[10][:9]]))) == 10


def test_a_seat_sees_the_clues_that_it_earned_and_the_table_does_not(capsys, tmp_path):
    assert main(["simulate", "police", "--games", "1", "--seed", "1", "--save", str(tmp_path)]) == 0
    capsys.readouterr()
    file = next(tmp_path.glob("*.jsonl"))
    first = next(line for line in views(capsys, file) if line["view"]["informed"])
    seen = views(capsys, file, "--as", str(first["view"]["informed"][0]))[first["n"]]
    assert None not in seen["view"]["hideout"].values()
    assert None in first["view"]["hideout"].values()


def test_without_json_each_view_is_a_line_of_words(capsys):
    assert main(["replay", str(SAMPLE)]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert lines[0].split() == ["0", "first?"]
    assert lines[-1].endswith(" won")


@pytest.mark.parametrize(
    ("change", "words", "cause"),
    [
        (list, ["--as", "2"], "--as must be one of table, 0, 1"),
        (lambda lines: [], [], "is not a saved game"),
        (lambda lines: [*lines[:5], "oops\n", *lines[5:]], [], "line 6"),
        (
            lambda lines: [*lines[:5], '{"event":"roll","value":3}\n'],
            [],
            "line 6: this line breaks the rules",
        ),
        (lambda lines: [lines[0].replace('"help":"none"', '"help":"lots"')], [], "no help level 'lots'"),
    ],
)
def test_bad_input_is_named_and_nothing_is_printed(capsys, tmp_path, change, words, cause):
    file = changed(tmp_path, change)
    assert main(["replay", str(file), "--json", *words]) == 2
    out, err = capsys.readouterr()
    assert out == "" and str(file) in err and cause in err
