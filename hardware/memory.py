"""Keeping the process small. With a C library other than glibc, only the collector runs."""

import contextlib
import ctypes
import gc

_TRIM_THRESHOLD, _MMAP_THRESHOLD, _ARENA_MAX = -1, -3, -8  # from malloc.h


def be_thrifty() -> None:
    """Limit glibc's heaps. By default each thread has one, which stays as large as its largest frames."""
    with contextlib.suppress(OSError, AttributeError):
        libc = ctypes.CDLL(None)
        libc.mallopt(_ARENA_MAX, 1)
        # The small pictures that every frame needs reuse their room: fresh pages cost more than the work.
        libc.mallopt(_MMAP_THRESHOLD, 2 << 20)
        libc.mallopt(_TRIM_THRESHOLD, 8 << 20)


def give_back() -> None:
    """Free what nothing refers to. The collector counts objects, so large pictures never hurry it."""
    gc.unfreeze()
    gc.collect()
    gc.freeze()  # what is left need not be gone through again, in pauses during play
    with contextlib.suppress(OSError, AttributeError):
        ctypes.CDLL(None).malloc_trim(0)
