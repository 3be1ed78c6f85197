"""A page that also takes what is typed on a real keyboard."""

from typing import Any

from kivy.core.window import Window

from companion.ui.screen import Screen

BACKSPACE, ENTER, ESCAPE = 8, 13, 27


class TypedScreen(Screen):
    def typed(self, text: str) -> None:
        raise NotImplementedError

    def enter(self) -> None:
        Window.bind(on_textinput=self._text_came)

    def leave(self) -> None:
        Window.unbind(on_textinput=self._text_came)

    def _text_came(self, _window: Any, text: str) -> None:
        self.typed(text)
