"""Opens a file that a user names."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from pitlight.errors import InputError

Loaded = TypeVar("Loaded")


def load(path: Path, parse: Callable[[bytes], Loaded], most_bytes: int) -> Loaded:
    """A longer file is read only far enough for `parse` to refuse it. Errors name the file."""
    try:
        with path.open("rb") as file:
            return parse(file.read(most_bytes + 1))
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
