"""The game's viper functions, compiled by Numba, for jobs that play many thousands of games."""

import importlib.util
from types import FunctionType, ModuleType
from typing import Any

from pitlight_tools.games.native import _for_numba as for_numba
from pitlight_tools.games.native import native

_PACKAGE = "pitlight.games.pachisi."
_VIPER_MODULES = ("moves", "features", "network", "walk", "search")
_MARK = "@micropython.viper\ndef {}("


def load() -> dict[str, Any]:
    """Private copies of the game's modules, by name, that give the same answers far sooner."""
    copies: dict[str, Any] = {}
    for name in (*_VIPER_MODULES, "rules", "opponent"):
        spec = importlib.util.find_spec(_PACKAGE + name)
        assert spec and spec.loader
        copy = copies[name] = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(copy)
        source = spec.loader.get_source(spec.name)  # type: ignore[attr-defined]
        for key, value in list(vars(copy).items()):
            if name in _VIPER_MODULES:
                value = for_numba(value)
            if isinstance(value, ModuleType):
                value = copies.get(value.__name__.removeprefix(_PACKAGE), value)
            elif isinstance(value, FunctionType):
                home = value.__module__.removeprefix(_PACKAGE)
                if _MARK.format(key) in source:
                    value = native(value)
                elif home in copies:
                    value = getattr(copies[home], key)
            setattr(copy, key, value)
    return copies
