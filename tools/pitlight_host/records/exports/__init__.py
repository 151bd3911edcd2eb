"""The formats that a game adds: `EXPORTS` in the module of its name here, keyed by file suffix."""

import importlib
import importlib.util
from collections.abc import Callable, Sequence

from pitlight import games
from pitlight.games.game import Game
from pitlight_host.records.record import Record

# A writer turns the games of one match into the file's text.
Writer = Callable[[Game, Sequence[Record]], str]


def writers(name: str) -> dict[str, Writer]:
    module = f"{__name__}.{name.replace('-', '_')}"
    return dict(importlib.import_module(module).EXPORTS) if importlib.util.find_spec(module) else {}


def formats() -> list[str]:
    return sorted({suffix for name in games.names() for suffix in writers(name)})
