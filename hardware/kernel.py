"""Reading what the kernel says of the devices."""

from pathlib import Path


def read(path: Path) -> str:
    """Empty where this system has no such file."""
    try:
        return path.read_text(errors="replace").strip()
    except OSError:
        return ""
