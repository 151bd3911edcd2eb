"""Writes a file whole or not at all, so that no reader and no interruption finds half of one."""

import contextlib
import os
import uuid
from collections.abc import Iterator
from pathlib import Path

from pitlight.errors import InputError


@contextlib.contextmanager
def drafted(path: Path) -> Iterator[Path]:
    """Gives a draft to write, which replaces `path` if the block succeeds and is removed if not."""
    draft = path.with_name(f".{uuid.uuid4().hex}.part")
    try:
        yield draft
        with draft.open("r+b") as file:
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror or error}") from None
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


def write_whole(path: Path, content: bytes) -> None:
    with drafted(path) as draft:
        draft.write_bytes(content)
