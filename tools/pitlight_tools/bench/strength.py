"""Playing strength. Each game measures its own, in games/GAME/strength.py."""

import importlib
import importlib.util
from types import ModuleType

from pitlight_tools.bench.figures import Figure


def benchmark_of(game: str) -> ModuleType | None:
    package = f"pitlight_tools.games.{game.replace('-', '_')}"
    if importlib.util.find_spec(package) and importlib.util.find_spec(package + ".strength"):
        return importlib.import_module(package + ".strength")
    return None


def measure(seed: int, effort: float, game: str) -> list[Figure]:
    benchmark = benchmark_of(game)
    figures: list[Figure] = benchmark.measure(seed, effort) if benchmark else []
    if benchmark and hasattr(benchmark, "measure_on_chip"):
        from pitlight_sim.chip.repl import run_on_chip

        figures += benchmark.measure_on_chip(seed, effort, run_on_chip)
    return figures
