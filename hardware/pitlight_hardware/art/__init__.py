"""What each game's overlay shows: a module for each game, with its GROUND and MARKINGS."""

import importlib
from types import ModuleType


def of(game: str) -> ModuleType:
    return importlib.import_module(f"{__name__}.{game.replace('-', '_')}")
