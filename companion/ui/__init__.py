"""The Kivy screens. Importing this package sets Kivy up, so it comes before any import of Kivy."""

import os

from companion.storage import folders

# Left alone, Kivy reads our arguments, takes over standard error and writes ~/.kivy.
os.environ.setdefault("KIVY_HOME", str(folders.cache() / "kivy"))
os.environ.update(
    KIVY_NO_ARGS="1",
    KIVY_NO_CONFIG="1",
    KIVY_NO_FILELOG="1",
    KIVY_LOG_MODE="PYTHON",
    KIVY_IMAGE="sdl2",
    KIVY_TEXT="sdl2",
    KIVY_WINDOW="sdl2",
)
