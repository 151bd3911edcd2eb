"""Runs the firmware's own viper functions through numba, a few hundred times faster."""

import importlib.util
import inspect
from array import array
from collections.abc import Callable
from functools import cache
from types import FunctionType, ModuleType
from typing import Any, TypeVar, cast

import numba
import numpy as np

from pitlight import viper

Function = TypeVar("Function", bound=Callable[..., Any])


def native(function: Function) -> Function:
    """Compile a function that allocates nothing, and so needs no reference counts."""
    return cast(Function, numba.njit(_nrt=False)(function))  # type: ignore[call-overload]


def allocating(function: Function) -> Function:
    """Without fast-math, so that results do not depend on the processor's vector width."""
    return cast(Function, numba.njit(error_model="numpy")(function))


_cast = numba.njit(inline="always")(viper.const)


def _for_numba(value: object) -> object:
    """A viper function's global in the form that compiled code needs. Tables become read-only."""
    if isinstance(value, bytes | array):
        return np.array(list(value), np.int64)
    return _cast if value is viper.ptr8 else value


@cache
def _compiled(function: FunctionType, stand_ins: tuple[tuple[str, object], ...]) -> object:
    names = function.__globals__ | dict(stand_ins)
    for name in names.keys() & function.__code__.co_names:
        used = names[name] = _for_numba(names[name])
        if isinstance(used, FunctionType):
            names[name] = _compiled(used, stand_ins)
    return native(FunctionType(function.__code__, names))


def compiled(function: Function, **stand_ins: object) -> Function:
    """A viper function, with all those that it calls. `stand_ins` replace some of them."""
    return cast(Function, _compiled(function, tuple(stand_ins.items())))


def _is_viper(value: object) -> bool:
    return isinstance(value, FunctionType) and inspect.getsource(value).startswith(
        "@micropython.viper"
    )


@cache
def compiled_copy(module: ModuleType) -> Any:  # noqa: ANN401
    """A private copy of one of a game's modules, which gives the same answers far sooner.

    Its viper functions are compiled when first called. Whatever it imports from its own game comes
    from copies too.
    """
    assert module.__spec__ and module.__spec__.loader
    copy = importlib.util.module_from_spec(module.__spec__)
    module.__spec__.loader.exec_module(copy)
    for name, value in vars(module).items():
        home = inspect.getmodule(value) if callable(value) or inspect.ismodule(value) else None
        if home is None:
            setattr(copy, name, value)  # The copies share the originals' tables and buffers.
        elif home.__package__ != module.__package__:
            continue
        elif _is_viper(value):
            setattr(copy, name, compiled(value))
        elif home is value:
            setattr(copy, name, compiled_copy(home))
        elif home is not module:
            setattr(copy, name, getattr(compiled_copy(home), value.__name__))
    return copy
