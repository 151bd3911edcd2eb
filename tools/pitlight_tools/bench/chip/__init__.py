"""Speed and memory of the whole firmware on the emulated RP2040. docs/chip.md has the method."""

import math
from collections.abc import Callable, Iterator
from statistics import median

from pitlight import games
from pitlight.play.flourish import PICTURE_MS, Tumble
from pitlight.store.faults import FAULTS
from pitlight_sim.simulation import BoardError
from pitlight_tools.bench.chip.trials import HardPosition, Trials
from pitlight_tools.bench.figures import Figure
from pitlight_tools.bench.strength import benchmark_of

_MOVES = 60  # at effort 1
_LIFT_MS = 20
_SCAN_HERTZ = 200


def _percentile_99(samples: list[float]) -> float:
    """By nearest rank, so with under 100 samples it is the worst."""
    return sorted(samples)[math.ceil(0.99 * len(samples)) - 1]


Summary = Callable[[list[float]], float]
Limits = dict[str, float]

_TAILS: tuple[tuple[str, Summary, Limits], ...] = (
    ("99th percentile", _percentile_99, {"at_most": _LIFT_MS}),
    ("worst", max, {}),
)
# The samples' name, the figure's name, its summary, its unit and its target.
_FIGURES: tuple[tuple[str, str, Summary, str, Limits], ...] = (
    ("scan rate idle", "scans classified, idle", min, "Hz", {"at_least": _SCAN_HERTZ}),
    ("scan rate in play", "scans classified, in play", min, "Hz", {"at_least": _SCAN_HERTZ}),
    ("scan rate thinking", "scans classified, thinking", min, "Hz", {"at_least": _SCAN_HERTZ}),
    ("lift in play", "lift to lights in play, median", median, "ms", {}),
    *(
        (name, f"{name.replace('lift', 'lift to lights')}, {label}", summary, "ms", limits)
        for name in ("lift in play", "lift in hard positions", "lift while thinking")
        for label, summary, limits in _TAILS
    ),
    ("power-on", "power-on to ready", max, "ms", {"at_most": 2000}),
    ("idle bytes", "allocated in an idle second", max, "bytes", {"at_most": 0}),
    ("heap in play", "heap free, people playing", min, "KB", {"at_least": 40}),
    ("heap", "heap free, opponent loaded, least", min, "KB", {"at_least": 40}),
    ("roll", "Go to tumbling dice, worst", max, "ms", {}),
    (
        "moves ready",
        "Go to legal moves ready, worst",
        max,
        "ms",
        {"at_most": Tumble.pictures * PICTURE_MS},
    ),
    ("thinking", "top level's thinking, worst", max, "ms", {"at_most": 1000}),
    ("hint", "Hint to lights, worst", max, "ms", {}),
    ("menu", "knob to menu", max, "ms", {}),
    ("take-back", "Back to lights", max, "ms", {}),
    ("changing game", "overlay to its saved game", max, "ms", {}),
    ("saving", "saving, median", median, "ms", {}),
    ("saving", "saving, worst", max, "ms", {}),
)


def _hard_positions(name: str) -> tuple[HardPosition, ...]:
    """A new game has none until it has a strength benchmark."""
    positions: tuple[HardPosition, ...] = getattr(benchmark_of(name), "HARD_POSITIONS", ())
    return positions


def _run(trials: Trials, name: str, effort: float) -> None:
    trials.start()
    trials.play(max(2, round(_MOVES * effort)))
    trials.idle()
    trials.power_on()
    trials.menu()
    trials.change_game()
    trials.take_back()
    trials.turn("lift in play")
    positions = _hard_positions(name)
    for position in positions[: math.ceil(10 * effort * len(positions))]:
        trials.hard_position(*position)


def _faults(trials: Trials) -> list[str]:
    chip = trials.hands.chip
    logged = chip.stored_files().get("data/" + FAULTS, b"").decode().splitlines()[-1:]
    return [*logged, *chip.violations, *["the watchdog fired"] * chip.restarts]


def _measure_game(name: str, seed: int, effort: float) -> Iterator[Figure]:
    trials = Trials(name, seed)
    with trials.hands as hands:
        try:
            _run(trials, name, effort)
            faults = _faults(trials)
        except BoardError as error:
            faults = [*_faults(trials), str(error)]
    samples = trials.samples
    samples["saving"] = [duration_us / 1000 for duration_us in hands.watcher.saves_us]
    if seconds := sum(samples["seconds of thinking"]):
        samples["scan rate thinking"] = [sum(samples["scans while thinking"]) / seconds]
    played = (
        f" in {trials.moves} moves and {trials.finished_games} whole games;"
        f" {hands.unanswered_lifts} more changed no light"
    )
    for key, what, summary, unit, limits in _FIGURES:
        if values := samples[key]:
            method = f"emulated, {len(values)} samples" if len(values) > 1 else "emulated"
            if key.startswith("lift"):
                method += f" ({len(hands.held_up_ms.intersection(values))} met a save)"
            method += played if key == "lift in play" else ""
            at_least, at_most = limits.get("at_least"), limits.get("at_most")
            yield Figure(name, what, summary(values), unit, method, None, at_least, at_most)
    method = "; ".join(["emulated", *faults])
    yield Figure(name, "exceptions, hangs and timing faults", len(faults), "", method, at_most=0)


def measure(seed: int, effort: float, game: str | None = None) -> list[Figure]:
    names = games.names() if game is None else [games.known(game)]
    return [figure for name in names for figure in _measure_game(name, seed, effort)]
