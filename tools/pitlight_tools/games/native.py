"""Runs the firmware's own viper functions through numba, a few hundred times faster."""

from collections.abc import Callable
from functools import cache
from types import FunctionType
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


_cast = numba.njit(inline="always")(viper.ptr8)


def for_numba(value: object) -> object:
    """A viper module's global in the form that compiled code needs."""
    if isinstance(value, bytes):
        return np.frombuffer(value, np.uint8).astype(np.int64)
    return _cast if value is viper.ptr8 else value


@cache
def _compiled(function: FunctionType, stand_ins: tuple[tuple[str, object], ...]) -> object:
    names = function.__globals__ | dict(stand_ins)
    for name in names.keys() & function.__code__.co_names:
        used = names[name] = for_numba(names[name])
        if isinstance(used, FunctionType):
            names[name] = _compiled(used, stand_ins)
    return native(FunctionType(function.__code__, names))


def compiled(function: Function, **stand_ins: object) -> Function:
    """A viper function, with all those that it calls. `stand_ins` replace some of them."""
    return cast(Function, _compiled(function, tuple(stand_ins.items())))
