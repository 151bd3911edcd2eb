"""Finds the benchmarks.

A suite is a module here with `measure(seed, effort)`, which may also take `game`.
"""

import importlib
import inspect
import pkgutil
from collections.abc import Callable
from functools import partial
from types import ModuleType
from typing import NamedTuple

from pitlight import games
from pitlight.errors import InputError
from pitlight_tools import bench
from pitlight_tools.bench.figures import Figure


class Job(NamedTuple):
    suite: str
    game: str | None
    measure: Callable[[int, float], list[Figure]]


def _load(name: str) -> ModuleType:
    try:
        return importlib.import_module(f"{bench.__name__}.{name}")
    except ModuleNotFoundError as error:
        raise InputError(f"the benchmark {name} needs the package {error.name}") from None


def _modules(package: ModuleType) -> list[str]:
    return sorted(found.name for found in pkgutil.iter_modules(getattr(package, "__path__", [])))


def _jobs_of(suite: str) -> list[Job]:
    module = _load(suite)
    if not hasattr(module, "measure"):
        return []
    if "game" in inspect.signature(module.measure).parameters:
        return [Job(suite, game, partial(module.measure, game=game)) for game in games.names()]
    return [Job(suite, None, module.measure)]


def find_jobs(suites: list[str], game: str | None = None) -> list[Job]:
    """Lists the jobs of these suites, or of all. A game narrows them to those that measure it."""
    game = None if game is None else games.known(game)
    modules = _modules(bench)
    jobs = []
    for suite in dict.fromkeys(name.strip().lower() for name in suites or modules):
        found = _jobs_of(suite) if suite in modules else []
        if suites and not found:
            known = ", ".join(name for name in modules if _jobs_of(name))
            raise InputError(f"unknown suite {suite[:40]!r}: choose from {known}")
        jobs += [job for job in found if game in (None, job.game)]
    if not jobs:
        raise InputError(f"no chosen suite has figures for {game}")
    return jobs
