"""Caches of large pictures, which must not outlive the game that filled them."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeVar, cast

_Function = TypeVar("_Function", bound=Callable[..., Any])
_clearers: list[Callable[[], None]] = []


def game_cache(size: int) -> Callable[[_Function], _Function]:
    """Like `lru_cache`, but `clear_game_caches` empties it."""

    def decorate(function: _Function) -> _Function:
        cached = lru_cache(size)(function)
        _clearers.append(cached.cache_clear)
        return cast(_Function, cached)

    return decorate


def clear_game_caches() -> None:
    for clear in _clearers:
        clear()
