import subprocess
import sys

from companion.storage import folders


def test_the_tests_and_their_subprocesses_have_a_cache_of_their_own():
    code = "from companion.storage import folders; print(folders.cache())"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == f"{folders.cache()}\n"
    assert folders.cache().parents[1].name.startswith("companion-tests-")
