"""Something that is wrong with a part of the machine."""

import errno
from typing import NamedTuple


class Fault(NamedTuple):
    part: str
    code: str
    detail: str = ""
    """The cause in words, where `remedies` has nothing for the code."""


def storage_fault(error: OSError) -> Fault:
    return Fault("storage", "full" if error.errno in (errno.ENOSPC, errno.EDQUOT) else "read-only")
