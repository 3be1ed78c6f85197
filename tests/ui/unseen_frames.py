"""Tests need not fill in the pixels of frames that nobody looks at. Benchmarks must, and never load this."""

import tests.ui.driver  # noqa: F401  (it opens the window)

# isort: split
from kivy.base import EventLoop
from kivy.clock import Clock
from kivy.core.window import Window
from kivy.graphics.opengl import GL_SCISSOR_TEST, glDisable, glEnable, glFinish, glScissor

_whole_frame = EventLoop.idle


def _frame_with_no_pixels():
    """All is still laid out, painted and sent to OpenGL. `robot.pixels` draws the window for real."""
    glScissor(0, 0, 0, 0)
    glEnable(GL_SCISSOR_TEST)
    try:
        return _whole_frame()
    finally:
        glDisable(GL_SCISSOR_TEST)


def _finish_off_screen(_window):
    """In place of the copy to the display. A frame that is left unfinished keeps its textures."""
    glFinish()
    return True


EventLoop.idle = _frame_with_no_pixels
Clock._max_fps = 0  # `Driver.wait` makes the only pause between frames
Window.bind(on_flip=_finish_off_screen)
Window.bind(on_resize=lambda *_size: Window.flip())  # only a flip gives OpenGL's buffer the new size
Window.flip()
