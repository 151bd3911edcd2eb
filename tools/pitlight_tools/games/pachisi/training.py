"""Temporal-difference learning by self-play, through the chip's own move code and features."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pitlight.games.pachisi.features import MOST_INPUTS, ROWS, describe_seat
from pitlight.games.pachisi.moves import (
    FIRST_DIE,
    HOME,
    MOVER,
    OVER,
    SEATED,
    SECOND_DIE,
    STATE_BYTES,
)
from pitlight.games.pachisi.network import UNITS, WEIGHT_ZERO
from pitlight.games.pachisi.rules import Rules
from pitlight.games.pachisi.walk import WALK_BYTES, WALK_WORDS, descend, next_position
from pitlight_tools.games.native import allocating, compiled, native

Floats = NDArray[np.float32]
Integers = NDArray[Any]

GAMES_PER_BATCH = 500
_SUM_ONLY_SHARE = 0.15
_FIRST_RATE, _LAST_RATE = 0.01, 0.0001
_TRACE = 0.7  # the lambda of TD(lambda)
_MOST_MOVES = 2000  # An untrained network can keep a game going for very long.

_WEIGHT_ONE = 2048

_describe_seat = compiled(describe_seat)
_descend, _next_position = compiled(descend), compiled(next_position)


@native
def _strength(inputs: Integers, count: int, weights: Floats, units: Floats) -> float:
    """network.strength in floating point. Leaves the hidden layer in `units`."""
    for unit in range(UNITS):
        units[unit] = 0
    for index in range(count):
        row, amount = inputs[index] >> 8, np.float32((inputs[index] & 0xFF) / 16)
        for unit in range(UNITS):
            units[unit] += weights[row, unit] * amount
    total = np.float32(0)
    for unit in range(UNITS):
        total += max(units[unit], np.float32(0)) * weights[ROWS, unit]
    return float(total)


@native
def _predict(
    position: Integers, weights: Floats, scratch: Integers, units: Floats, chances: Floats
) -> None:
    total = 0.0
    for seat in range(4):
        chances[seat] = 0
        if position[MOVER] == OVER:
            chances[seat] = position[4 * seat] == HOME
        elif position[SEATED] >> seat & 1:
            count = _describe_seat(position, scratch, seat)
            chances[seat] = np.exp2(_strength(scratch, count, weights, units))
        total += chances[seat]
    for seat in range(4):
        chances[seat] /= total


@native
def _play(
    history: Integers,
    dice: Integers,
    weights: Floats,
    state: Integers,
    walk: Integers,
    units: Floats,
    odds: Floats,
) -> int:
    """Play on from history[0]. Returns the number of moves."""
    moves = 0
    while history[moves, MOVER] != OVER and moves < _MOST_MOVES:
        for index in range(STATE_BYTES):
            state[index] = history[moves, index]
        state[FIRST_DIE], state[SECOND_DIE] = dice[moves, 0], dice[moves, 1]
        seat, best = state[MOVER], -1.0
        moves += 1
        _descend(state, walk, 0)
        while _next_position(state, walk):
            _predict(state, weights, walk, units, odds)
            if odds[seat] > best or state[MOVER] == OVER:
                best = odds[seat]
                for index in range(STATE_BYTES):
                    history[moves, index] = state[index]
    return moves


@allocating
def _learn_from_game(start: Integers, dice: Integers, weights: Floats, rate: float) -> None:
    history = np.empty((_MOST_MOVES + 1, STATE_BYTES), np.int64)
    state, walk = np.empty(WALK_BYTES, np.int64), np.empty(WALK_WORDS, np.int64)
    inputs = np.empty(MOST_INPUTS, np.int64)
    units = np.empty(UNITS, np.float32)
    chances, aims = np.empty(4, np.float32), np.empty(4, np.float32)
    for index in range(STATE_BYTES):
        history[0, index] = start[index]
    moves = _play(history, dice, weights, state, walk, units, chances)
    _predict(history[moves], weights, inputs, units, aims)
    for move in range(moves - 1, -1, -1):
        position = history[move]
        _predict(position, weights, inputs, units, chances)
        for seat in range(4):
            if not position[SEATED] >> seat & 1:
                continue
            error = np.float32(rate * (aims[seat] - chances[seat]))
            aims[seat] = _TRACE * aims[seat] + (1 - _TRACE) * chances[seat]
            count = _describe_seat(position, inputs, seat)
            _strength(inputs, count, weights, units)
            for unit in range(UNITS):
                activity = max(units[unit], np.float32(0))
                units[unit] = error * weights[ROWS, unit] if activity else 0
                weights[ROWS, unit] += error * activity * np.float32(0.1)
            for index in range(count):
                row, amount = inputs[index] >> 8, np.float32((inputs[index] & 0xFF) / 16)
                for unit in range(UNITS):
                    weights[row, unit] += units[unit] * amount


def train(player_counts: tuple[int, ...], batches: int, seed: int) -> Iterator[Floats]:
    """The weights after each batch of games."""
    rng = np.random.default_rng(seed)
    weights = rng.normal(0, 0.03, (ROWS + 1, UNITS)).astype(np.float32)
    weights[ROWS] = np.resize((0.5, -0.5), UNITS)
    usual, sum_only = (Rules("pachisi", {"enter": enter}) for enter in ("any", "sum"))
    for rate in np.geomspace(_FIRST_RATE, _LAST_RATE, batches):
        for _ in range(GAMES_PER_BATCH):
            game = sum_only if rng.random() < _SUM_ONLY_SHARE else usual
            players = player_counts[rng.integers(len(player_counts))]
            start = np.frombuffer(game.start(players, int(rng.integers(players))), np.uint8)
            _learn_from_game(start, rng.integers(1, 7, (_MOST_MOVES, 2)), weights, rate)
        yield weights


def packed(weights: Floats) -> bytes:
    """One network's part of networks.bin."""
    words = np.rint(weights * _WEIGHT_ONE) + WEIGHT_ZERO
    return bytes(np.clip(words, 0, 0xFFFF).astype("<u2").tobytes())
