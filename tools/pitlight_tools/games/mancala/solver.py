"""Perfect play without purple stones: a table of small positions, and a search down to it.

A *gain* is what the mover will add to their lead from here to the end.
"""

from array import array
from math import comb

import numpy as np
from numpy.typing import NDArray

from pitlight.games.mancala import sowing, tables
from pitlight.games.mancala.moves import sowing_of
from pitlight.games.mancala.rules import Rules
from pitlight.games.mancala.sowing import BOARD, STORE, SWEEPS, load
from pitlight_tools.games.native import compiled, native

Words = NDArray[np.int32]
Gains = NDArray[np.int8]
Bounds = NDArray[np.int64]

_sow_move = compiled(sowing.sow)
_rank = compiled(tables.rank)

_TRAIL = np.array(sowing.TRAIL)
_CAPTURED = 16
_UNKNOWN = -128
_BOARD_WORDS = 5
_LONGEST_GAME = 400
_NO_STORE = ~(255 << 16)
_BOUNDS_BITS = 23


@native
def _sow(space: Words, at: int, pit: int) -> int:
    return _sow_move(space, _TRAIL, at, pit)


@native
def advance(space: Words, at: int, pit: int, to: int) -> tuple[int, int]:
    """Move, leaving the next mover's board at `to` with empty stores.

    Returns the stones won, and 1 if the mover stays, -1 if not, or 0 if the game is over.
    """
    side = 0 if _sow(space, at, pit) == STORE else 2
    won, mine, theirs = space[1] >> 16 & 255, space[1] >> 24, space[3] >> 24
    if mine == 0 or theirs == 0:
        return won + space[SWEEPS] * (mine - theirs), 0
    space[1] &= _NO_STORE
    for word in range(4):
        space[to + word] = space[word ^ side]
    space[to + 4] = 0
    return won, 1 - side


@native
def held(space: Words, at: int, lane: int) -> int:
    return int(space[at + (lane >> 2)] >> 8 * (lane & 3) & 255)


@native
def _fill(space: Words, at: int, gains: Gains, terms: Words) -> int:
    """Stones only move onwards, so no position leads back to itself."""
    number = _rank(space, terms, at)
    if gains[number] == _UNKNOWN:
        best = _UNKNOWN
        for pit in range(6):
            if held(space, at, pit):
                gain, sign = advance(space, at, pit, at + _BOARD_WORDS)
                if sign:
                    gain += sign * _fill(space, at + _BOARD_WORDS, gains, terms)
                best = max(best, gain)
        gains[number] = best
    return int(gains[number])


@native
def _fill_all(space: Words, sums: Words, gains: Gains, terms: Words) -> None:
    """In the order of rank, which counts up the running sums of the twelve bins."""
    for number in range(len(gains)):
        mine, theirs = sums[5], sums[11] - sums[5]
        if mine == 0 or theirs == 0:
            gains[number] = 0
        elif gains[number] == _UNKNOWN:
            space[BOARD], space[BOARD + 1] = 0, mine << 24
            space[BOARD + 2], space[BOARD + 3], space[BOARD + 4] = 0, theirs << 24, 0
            for index in range(12):
                lane = index if index < 6 else index + 2
                count = sums[index] - (sums[index - 1] if index else 0)
                space[BOARD + (lane >> 2)] += count << 8 * (lane & 3)
            _fill(space, BOARD, gains, terms)
        index = 0
        while index < 11 and sums[index] == sums[index + 1]:
            sums[index] = 0
            index += 1
        sums[index] += 1


@native
def _promise(space: Words, at: int, pit: int) -> int:
    """For ordering: another move first, then big captures, then bins near the store."""
    end = _sow(space, at, pit)
    if end == STORE:
        return 10_000 + pit
    kept = int(space[1] >> 24)
    return (8 * held(space, 0, STORE) if end & _CAPTURED else 0) * 8 + 8 * kept + pit


@native
def _reaches(
    space: Words, at: int, goal: int, small: int, gains: Gains, terms: Words, bounds: Bounds
) -> bool:
    """Whether the mover can gain at least `goal`."""
    stones = (space[at + 1] >> 24) + (space[at + 3] >> 24)
    if goal > stones or goal <= -stones:
        return goal <= 0
    if stones <= small:
        return bool(gains[_rank(space, terms, at)] >= goal)
    mixed = 0
    for word in range(4):
        mixed = (mixed ^ mixed >> 29 ^ space[at + word]) * 0x2545F4914F6CDD1D
    slot, check = mixed >> 40 & len(bounds) - 1, mixed & (1 << 43) - 1
    entry = bounds[slot]
    lowest, highest, best = -stones, stones, 7
    if entry >> 20 == check:
        lowest, highest, best = (entry & 255) - 128, (entry >> 8 & 255) - 128, entry >> 16 & 7
        if goal <= lowest or goal > highest:
            return bool(goal <= lowest)
    queue = at + _BOARD_WORDS  # Six words hold the promise of the untried moves.
    for pit in range(6):
        space[queue + pit] = _promise(space, at, pit) if held(space, at, pit) else -1
    if best < 6:
        space[queue + best] = 20_000
    reached = False
    while not reached:
        pit = 0
        for other in range(1, 6):
            if space[queue + other] > space[queue + pit]:
                pit = other
        if space[queue + pit] < 0:
            break
        space[queue + pit] = -1
        won, sign = advance(space, at, pit, queue + 6)
        if sign == 0:
            reached = won >= goal
        elif sign > 0:
            reached = _reaches(space, queue + 6, goal - won, small, gains, terms, bounds)
        else:
            reached = not _reaches(space, queue + 6, won - goal + 1, small, gains, terms, bounds)
        if reached:
            best = pit
    lowest, highest = (goal, highest) if reached else (lowest, goal - 1)
    bounds[slot] = check << 20 | best << 16 | highest + 128 << 8 | lowest + 128
    return reached


class Solver:
    """For one game's rules. `gains` holds every position of up to `small` stones, by rank."""

    def __init__(self, game: Rules, small: int) -> None:
        self.game = game
        self.small = small
        self.terms = np.array(tables.rank_terms(small), np.int32)
        self.gains = np.full(comb(small + 12, 12), _UNKNOWN, np.int8)
        self._words: array[int] = sowing.workspace(
            (_BOARD_WORDS + 6) * _LONGEST_GAME, game.least_captured, game.sweeps
        )
        self._space = np.frombuffer(self._words, np.int32)
        self._bounds = np.zeros(1 << _BOUNDS_BITS, np.int64)
        _fill_all(self._space, np.zeros(12, np.int32), self.gains, self.terms)

    def endgame_table(self) -> bytes:
        gains = self.gains[: comb(tables.most_stones(self.game) + 12, 12)]
        nibbles = gains.astype(int) + tables.GAIN_BIAS
        if not 0 <= nibbles.min() <= nibbles.max() < 16:
            raise OverflowError("a gain needs more than four bits")
        return bytes((nibbles[::2] | nibbles[1::2] << 4).astype(np.uint8))

    def _gain(self, at: int, guess: int) -> int:
        stones = held(self._space, at, 7) + held(self._space, at, 15)
        known = self.small, self.gains, self.terms, self._bounds
        stride = 2 if self.game.sweeps else 1  # a sweep shares out every stone
        gain = guess - (guess + stones) % stride
        if _reaches(self._space, at, gain, *known):
            while _reaches(self._space, at, gain + stride, *known):
                gain += stride
            return gain
        gain -= stride
        while not _reaches(self._space, at, gain, *known):
            gain -= stride
        return gain

    def margin(self, state: bytes, step: int | None = None, guess: int | None = None) -> int:
        """The mover's final lead with perfect play, after that step if one is given."""
        mover, scores = self.game.mover(state), self.game.scores(state)
        lead = scores[mover] - scores[1 - mover]
        gain = 0 if guess is None else guess - lead
        load(self._words, state)
        self._space[BOARD + 1 : BOARD + 4 : 2] &= _NO_STORE
        if step is None:
            return lead + self._gain(BOARD, gain)
        won, sign = advance(self._space, BOARD, sowing_of(step), BOARD)
        return lead + won + (sign and sign * self._gain(BOARD, sign * (gain - won)))
