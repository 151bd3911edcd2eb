"""Trains the search's judge on positions labelled by a short search with the judge before."""

from collections.abc import Iterator

import numba
import numpy as np
from numpy.typing import NDArray

from pitlight.games.mancala import search, tables
from pitlight.games.mancala.search import CURVE_BYTES, LAYERS, MEMORY, WHOLE_MOVE, ZERO
from pitlight.games.mancala.sowing import BOARD
from pitlight_tools.games.mancala.solver import Gains, Solver, Words, advance, held
from pitlight_tools.games.native import compiled

Floats = NDArray[np.float32]
Bins = NDArray[np.uint8]
Buffers = tuple[Words, Bins]

UNITS = CURVE_BYTES // 256
COUNTS = (MEMORY - LAYERS) * 4 // (12 * UNITS)
_MOST_GAIN = 200  # in half stones

# Each round's positions, and the moves that their labels look ahead.
ROUNDS = ((200_000, 2), (200_000, 3), (300_000, 3), (1_200_000, 4))
_EPOCHS = 16
_RATE = 0.0006
_KNOTS = 16  # a curve is straight between knots, which lie 16 of a unit's 256 steps apart
_MEMORY_BITS = 12

_search, _begin, _rank = compiled(search.search), compiled(search.begin), compiled(tables.rank)


@numba.njit()
def _sample(space: Words, count: int, seed: int) -> Words:
    """Boards from random games that lean towards the far bins, as good players do."""
    np.random.seed(seed)
    boards = np.zeros((count, 4), np.int32)
    made = sign = 0
    while made < count:
        if sign == 0:
            each = (4, 4, 4, 4, 4, 4, 3, 5, 6)[np.random.randint(9)]
            for word in (BOARD, BOARD + 2):
                space[word], space[word + 1] = each * 0x01010101, each * 0x06000101
            space[BOARD + 4], sign = 0, 1
        pit = np.random.randint(6)
        if np.random.random() < 0.4:
            pit = min(pit, np.random.randint(6))
        if held(space, BOARD, pit):
            sign = advance(space, BOARD, pit, BOARD)[1]
            if sign and np.random.random() < 0.3:
                boards[made] = space[BOARD : BOARD + 4]
                made += 1
    return boards


@numba.njit()
def _label(boards: Words, depth: int, buffers: Buffers, gains: Gains, terms: Words) -> Floats:
    space, small = buffers
    labels = np.zeros(len(boards), np.float32)
    for index in range(len(boards)):
        space[BOARD : BOARD + 4] = boards[index]
        if held(space, BOARD, 7) + held(space, BOARD, 15) <= space[search.ASK_STONES]:
            labels[index] = gains[_rank(space, terms, BOARD)]
            continue
        best = ZERO - _MOST_GAIN
        for pit in range(5, -1, -1):
            if held(space, BOARD, pit):
                space[search.WORK] = 1 << 30
                _begin(space, pit, depth, best, ZERO + _MOST_GAIN)
                while True:
                    asked_at = _search(space, small)
                    if asked_at == search.FINISHED:
                        break
                    space[search.VALUE] = ZERO + 2 * gains[_rank(space, terms, asked_at)]
                best = max(best, space[search.VALUE])
        labels[index] = (best - ZERO) / 2
    return labels


@numba.njit()
def _descend(
    bins: Bins, labels: Floats, rates: Floats, weights: Floats, slopes: Floats, curves: Floats
) -> float:
    """One pass of gradient descent. Returns the root mean square error, in stones."""
    units, tilts = np.zeros(UNITS, np.float32), np.zeros(UNITS, np.float32)
    squares = 0.0
    for index in range(len(labels)):
        counts, rate, error = bins[index], rates[index], labels[index]
        units[:] = _KNOTS / 2
        for pit in range(12):
            pile = np.float32(counts[pit] / 8)
            for unit in range(UNITS):
                units[unit] += weights[pit, counts[pit], unit] + pile * slopes[pit, unit]
        for unit in range(UNITS):
            spot = min(max(units[unit], 0), _KNOTS - 0.001)
            knot = int(spot)
            tilts[unit] = curves[unit, knot + 1] - curves[unit, knot]
            error -= curves[unit, knot] + (spot - knot) * tilts[unit]
        squares += error * error
        push = min(max(error, -4), 4) * rate
        for unit in range(UNITS):
            spot = min(max(units[unit], 0), _KNOTS - 0.001)
            knot = int(spot)
            curves[unit, knot] += 0.3 * push * (knot + 1 - spot)
            curves[unit, knot + 1] += 0.3 * push * (spot - knot)
            # A unit that left its byte would wrap round, so the ends push it back.
            stray = units[unit] - min(max(units[unit], 1.5), _KNOTS - 1.5)
            tilts[unit] = push * tilts[unit] - 8 * rate * stray
        for pit in range(12):
            pile = np.float32(counts[pit] / 32)
            for unit in range(UNITS):
                weights[pit, counts[pit], unit] += tilts[unit]
                slopes[pit, unit] += pile * tilts[unit]
    return float(np.sqrt(squares / len(labels)))


class Network:
    """Each bin also has a slope for each unit, which carries the weights on to rare, big piles."""

    def __init__(self, seed: int) -> None:
        self._rng = np.random.default_rng(seed)
        self._weights = np.zeros((12, COUNTS, UNITS), np.float32)
        self._weights[:, :8] = self._rng.uniform(-0.4, 0.4, (12, 8, UNITS))
        self._slopes = np.zeros((12, UNITS), np.float32)
        ramp = np.maximum(np.arange(_KNOTS + 1) - _KNOTS / 2, 0)
        self._curves = np.outer([0.7, -0.7] * (UNITS // 2), ramp).astype(np.float32)

    def _packed(self) -> tuple[Bins, Words]:
        """The curves and layers of search.py."""
        piles = np.arange(COUNTS)[None, :, None] / 8 * self._slopes[:, None, :]
        steps = np.rint((self._weights + piles) * 256 / _KNOTS).astype(np.int64)
        steps[0] += 128
        words = steps.reshape(-1, 4) @ (1 << 8 * np.arange(4))
        spots = np.arange(256) * _KNOTS / 256
        eighths = [8 * np.interp(spots, range(_KNOTS + 1), curve) for curve in self._curves]
        curves = np.clip(np.rint(eighths) + 128, 0, 255).astype(np.uint8)
        return curves.ravel(), words.astype("<i4")

    def __bytes__(self) -> bytes:
        return b"".join(part.tobytes() for part in self._packed())

    def learn(self, solver: Solver, effort: float) -> Iterator[float]:
        """Yields the error after each of ROUNDS."""
        game = solver.game
        words, small_bytes = search.buffers(game.least_captured, game.sweeps, _MEMORY_BITS)
        buffers = space, small = (
            np.frombuffer(words, np.int32),
            np.frombuffer(small_bytes, np.uint8),
        )
        space[search.ASK_STONES] = solver.small
        for count, moves in ROUNDS:
            boards = _sample(space, int(count * effort), int(self._rng.integers(1 << 30)))
            small[:CURVE_BYTES], space[LAYERS:MEMORY] = self._packed()
            search.forget(words)
            labels = _label(boards, moves * WHOLE_MOVE, buffers, solver.gains, solver.terms)
            bins = np.delete(boards.astype("<i4").view(np.uint8), (6, 7, 14, 15), 1) % COUNTS
            yield self._fit(bins, labels)

    def _fit(self, bins: Bins, labels: Floats) -> float:
        all_rates = np.linspace(_RATE, 0, _EPOCHS * len(labels), dtype=np.float32)
        for rates in all_rates.reshape(_EPOCHS, -1):
            mixed = self._rng.permutation(len(labels))
            parts = self._weights, self._slopes, self._curves
            error = _descend(bins[mixed], labels[mixed], rates, *parts)
            np.clip(self._curves, -15.8, 15.8, out=self._curves)
        return error
