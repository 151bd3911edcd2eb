"""Temporal-difference learning from self-play, in floating point. See network.py for the shape.

The arithmetic is plain IEEE operations in a fixed order, with no library functions, so a seed
gives the same weights every time.
"""

from collections.abc import Callable, Iterator

import numpy as np
from numpy.typing import NDArray

from pitlight.games.backgammon import moves, tree
from pitlight.games.backgammon.network import LOGIT
from pitlight.games.backgammon.state import BAR, CHECKERS, OFF, SLOTS, START, WAITING
from pitlight_tools.games.native import allocating, compiled

STAGES = 100
UNITS = 80
OUTPUTS = 5
SCORE_OFFSET = 0x20000000  # As on the chip, it keeps a ranking score positive.
BIAS_ROW = 4 * SLOTS
HEAD_ROW = BIAS_ROW + 1  # then a row for each output, and a row that starts with their biases
ROWS = HEAD_ROW + OUTPUTS + 1

Floats = NDArray[np.float32]
Slots = NDArray[np.uint8]
Words = NDArray[np.int32]

_F = np.float32
_FIXED = _F(1 << 18)  # sums are taken in integers, which vectorise without being reordered
_POINTS = np.array([2, 1, 1, -1, -1], _F)
_LONGEST_GAME = 600
# After its levels, `sums` has a row for the weights that rank moves, and one to spare.
_RANKING = 5
_SPARE = 6
_OTHER_SIDE = 4 * WAITING  # the other side's first row


@allocating
def _row(slot: int, nth: int) -> int:
    return 4 * slot + min(int(nth), 4) - 1


@allocating
def _sigmoid(logit: float) -> float:
    decay = 1.0 + min(abs(logit), 30.0) / 4096.0
    for _ in range(12):
        decay *= decay
    return 1.0 / (1.0 + decay) if logit < 0 else decay / (1.0 + decay)


@allocating
def _dot(sums: Floats, level: int, weights: Floats, row: int) -> float:
    total = np.int32(0)
    for unit in range(UNITS):
        total = np.int32(
            total + np.int32(max(sums[level, unit], _F(0)) * weights[row, unit] * _FIXED)
        )
    return float(total / _FIXED)


@allocating
def evaluate(net: Floats, slots: Slots, sums: Floats, chances: Floats) -> None:
    """The chances of the first side, which has just moved. Leaves the units' sums in sums[0]."""
    for unit in range(UNITS):
        sums[0, unit] = net[BIAS_ROW, unit]
    for slot in range(SLOTS):
        for nth in range(1, slots[slot] + 1):
            row = _row(slot, nth)
            for unit in range(UNITS):
                sums[0, unit] += net[row, unit]
    for output in range(OUTPUTS):
        chances[output] = _sigmoid(_dot(sums, 0, net, HEAD_ROW + output) + net[ROWS - 1, output])


@allocating
def _full_row(row: int) -> int:
    """Of the other side's rows, the chip keeps only those for 24 blots and the bar."""
    kept = row - _OTHER_SIDE
    if kept < 0:
        return row
    return _OTHER_SIDE + (4 * (kept + 1) if kept < 24 else 4 * BAR + kept - 24)


@allocating
def _shift(work: tuple[Floats, Floats], parent: int, child: int, leaves: int, joins: int) -> int:
    """As network.shift. Training has no use for the best move's sums."""
    sums, rows = work
    if child != tree.BEST_LEVEL:
        leaves, joins = _full_row(leaves), _full_row(joins)
        for unit in range(UNITS):
            sums[child, unit] = sums[parent, unit] + (rows[joins, unit] - rows[leaves, unit])
    return 0


@allocating
def _score(work: tuple[Floats, Floats], parent: int, leaves: int, joins: int) -> int:
    """As network.score."""
    _shift(work, parent, _SPARE, leaves, joins)
    return int(_dot(work[0], _SPARE, work[0], _RANKING) * LOGIT) + SCORE_OFFSET


_stand_ins = {"shift": _shift, "score": _score}
_advance: Callable[..., None] = compiled(moves.advance)
_begin: Callable[..., None] = compiled(tree.begin)
_explore = compiled(tree.explore, **_stand_ins)


@allocating
def _play_best(net: Floats, board: Slots, sums: Floats, walk: Words, high: int, low: int) -> None:
    """Make the move that the chip's own walk ranks first."""
    _begin(walk, board, high, low, 4 if high == low else 2, 1)
    while walk[tree.UNFINISHED]:
        _explore(walk, board, (sums, net))
    path = walk[tree.PATHS] if walk[tree.KEPT] else 0
    die = low if path & tree.LOW_FIRST else high
    path &= tree.LOW_FIRST - 1
    while path:
        _advance(board, path & 31, die)
        path, die = path >> 5, high + low - die


@allocating
def _rearmost(slots: Slots, side: int) -> int:
    slot = BAR
    while not slots[side + slot]:
        slot -= 1
    return slot


@allocating
def play_game(
    nets: Floats, start: Slots, rng: np.random.Generator, history: Slots
) -> tuple[int, int]:
    """Record the position after each move, mover first.

    Returns the number of moves, and how many of them began with the sides still in contact.
    """
    board, walk = start.copy(), np.empty(tree.WALK_WORDS, np.int32)
    sums, chances = np.empty((_SPARE + 1, UNITS), _F), np.empty(OUTPUTS, _F)
    in_contact = 0
    for turn in range(len(history)):
        race = _rearmost(board, 0) + _rearmost(board, WAITING) <= BAR
        in_contact += not race
        net = nets[int(race)]
        evaluate(net, board, sums, chances)
        sums[_RANKING] = 0
        slopes = chances * (_F(1) - chances) + _F(1e-4)
        for output in range(OUTPUTS):
            slope = _POINTS[output] * slopes[output] / slopes.sum()
            for unit in range(UNITS):
                sums[_RANKING, unit] += slope * net[HEAD_ROW + output, unit]
        roll = int(rng.random() * 36)
        first, second = 1 + roll // 6, 1 + roll % 6
        _play_best(net, board, sums, walk, max(first, second), min(first, second))
        for slot in range(SLOTS):
            history[turn, slot] = board[slot]
        if board[OFF] == CHECKERS:
            return turn + 1, in_contact
        for slot in range(WAITING):
            board[slot], board[WAITING + slot] = board[WAITING + slot], board[slot]
    return 0, 0


@allocating
def _learn(
    net: Floats, slots: Slots, target: Floats, rate: float, sums: Floats, chances: Floats
) -> None:
    """One step of gradient descent on the cross-entropy."""
    evaluate(net, slots, sums, chances)
    sums[1] = 0
    for output in range(OUTPUTS):
        error = _F(rate) * (target[output] - chances[output])
        net[ROWS - 1, output] += error
        for unit in range(UNITS):
            sums[1, unit] += error * net[HEAD_ROW + output, unit] * _F(sums[0, unit] > 0)
        for unit in range(UNITS):
            net[HEAD_ROW + output, unit] += error * max(sums[0, unit], _F(0))
    for slot in range(SLOTS):
        for nth in range(1, slots[slot] + 1):
            # A slot's last row is counted many times over, so it must learn more slowly.
            share = _F(1 if nth < 4 else 0.25 if slot % WAITING else 0.04)
            row = _row(slot, nth)
            for unit in range(UNITS):
                net[row, unit] += share * sums[1, unit]
    for unit in range(UNITS):
        net[BIAS_ROW, unit] += sums[1, unit]


@allocating
def train(
    nets: Floats, start: Slots, rng: np.random.Generator, games: int, rate: float, trace: float
) -> None:
    """Play, and teach each position what followed it. `trace` is TD's lambda."""
    history = np.empty((_LONGEST_GAME, SLOTS), np.uint8)
    sums, chances, target = np.empty((2, UNITS), _F), np.empty(OUTPUTS, _F), np.empty(OUTPUTS, _F)
    for _ in range(games):
        length, in_contact = play_game(nets, start, rng, history)
        for turn in range(length - 1, -1, -1):
            slots = history[turn]
            # The contact network must also judge the races that it can see coming.
            if turn < in_contact + 2 and turn < length - 1:
                _learn(nets[0], slots, target, rate, sums, chances)
            if turn == length - 1:
                target[:] = 0
                target[0], target[1] = 1, slots[WAITING + OFF] == 0
                target[2] = target[1] * slots[WAITING + 19 :].any()
            else:
                if turn >= in_contact - 1:
                    _learn(nets[1], slots, target, rate, sums, chances)
                if slots[WAITING + OFF]:
                    chances[1:3] = 0
                if slots[OFF]:
                    chances[3:] = 0
                for output in range(OUTPUTS):
                    target[output] = trace * target[output] + (1 - trace) * chances[output]
            target[0] = 1 - target[0]
            target[1], target[2], target[3], target[4] = target[3], target[4], target[1], target[2]


def untrained(rng: np.random.Generator) -> Floats:
    """A contact network and a race network."""
    nets = ((rng.random((2, ROWS, UNITS)) - 0.5) * 0.2).astype(_F)
    nets[:, 3:BIAS_ROW:4] *= _F(0.25)
    return nets


def stages(seed: int, games: int) -> Iterator[Floats]:
    """The networks after each of STAGES equal runs, at a falling rate."""
    rng = np.random.default_rng(seed)
    nets = untrained(rng)
    start = np.frombuffer(START, np.uint8).copy()
    rate, trace = 0.01, 0.5
    for _ in range(STAGES):
        train(nets, start, rng, games // STAGES, rate, trace)
        rate, trace = rate * 0.963, trace * 0.98
        yield nets
