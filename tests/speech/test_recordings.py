"""Every line that the app can say has its recording."""

from zipfile import ZipFile

import pytest

from companion.games import OUR_IDS, working_games
from companion.speech import recordings
from companion.words import LANGUAGES
from tools.voices.record import recipe, recipes_in, zips


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_recordings_are_those_of_todays_script(language):
    wanted = zips(OUR_IDS, language)
    for path, script in wanted.items():
        recipes = {recordings.file_name(entry.key): recipe(one, language) for entry, one in script}
        differences = sorted(recipe for _name, recipe in recipes.items() ^ recipes_in(path).items())
        assert not differences, f"{path} is out of date: run python -m tools.voices.record"
        with ZipFile(path) as archive:
            assert {*recipes, recordings.STYLE} <= {*archive.namelist()}
    assert {found for path in wanted for found in path.parent.iterdir()} == {*wanted}


def test_the_recordings_leave_the_package_well_under_60_megabytes():
    working_games()
    assert (
        0 < sum(path.stat().st_size for one in recordings.VOICE_FOLDERS for path in one.rglob("*.zip")) < 45e6
    )
