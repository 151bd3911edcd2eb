"""Turns trained networks into the chip's integers, and works out the match tables."""

from decimal import Decimal

import numpy as np
from numpy.typing import NDArray

from pitlight.games.backgammon import network
from pitlight.games.backgammon.cube import LONGEST_MATCH, ONE, TABLE_ROW
from pitlight.games.backgammon.doubling import CONTACT_LIVELINESS, CubeOutlook
from pitlight.games.backgammon.state import CENTRE, CHECKERS
from pitlight.games.opponent import conclude
from pitlight_tools.games.backgammon.selfplay import (
    BIAS_ROW,
    HEAD_ROW,
    OUTPUTS,
    SCORE_OFFSET,
    UNITS,
    Floats,
)

# The formats of network.py.
_SIDE_ROWS = 104
_WEIGHT_OFFSET = 128
_SUM_OFFSET = 0x2000
_HEAD_OFFSET = 0x8000
_HEAD_BIAS_SHIFT = 5
_CURVE_STEPS = 88

_WIDEST_WEIGHT = 127
_WIDEST_BIAS = _SUM_OFFSET - 1 - 2 * CHECKERS * _WIDEST_WEIGHT
_LANE_ORDER = [0, 2, 1, 3]
# An even game, with about the share of gammons and backgammons that self-play gives.
_EVEN_GAME = (ONE // 2, *(round(ONE * share) for share in (0.135, 0.006, 0.135, 0.006)))


def _row_bytes(rows: NDArray[np.float64]) -> NDArray[np.uint8]:
    return (rows.reshape(-1, 4)[:, _LANE_ORDER] + _WEIGHT_OFFSET).astype(np.uint8)


def _network_part(net: Floats) -> bytes:
    """Each unit is scaled to fill a byte, and its output weights make up for that."""
    exact = net.astype(np.float64)
    inputs, biases, heads = exact[:BIAS_ROW], exact[BIAS_ROW], exact[HEAD_ROW:-1]
    scales = 1 / np.maximum(abs(inputs).max(axis=0) / _WIDEST_WEIGHT, abs(biases) / _WIDEST_BIAS)
    weights, biases = np.rint(inputs * scales), np.rint(biases * scales)
    heads = np.rint(heads / scales * network.LOGIT)
    head_biases = np.rint(exact[-1, :OUTPUTS] * (network.LOGIT >> _HEAD_BIAS_SHIFT))
    outputs = np.append(heads, head_biases)

    sides = weights.reshape(2, _SIDE_ROWS, UNITS)
    highest_sums = np.maximum(0, biases + CHECKERS * sides.max(axis=1).sum(axis=0))
    widest_logit = highest_sums @ (abs(heads).max(axis=0) + OUTPUTS)
    if abs(outputs).max() >= _HEAD_OFFSET or widest_logit >= SCORE_OFFSET:
        raise OverflowError("this network's outputs could overflow the chip's integers")

    own, other = sides
    blots, bar = other[4:-4:4], other[-4:]
    curve = [
        round(network.CERTAIN / (1 + (Decimal(-step) / 8).exp()))
        for step in range(_CURVE_STEPS + 1)
    ]
    parts = (
        (biases + _SUM_OFFSET).astype("<u2"),
        _row_bytes(np.vstack((own, blots, bar, np.zeros(UNITS)))),
        np.append(outputs + _HEAD_OFFSET, curve).astype("<u2"),
        _row_bytes(other),
    )
    return b"".join(part.tobytes() for part in parts)


def _match_table(has_cube: bool) -> list[int]:
    table = [0] * TABLE_ROW**2

    def equity(needs: tuple[int, int], liveliness: int, cube: int = 1) -> int:
        return conclude(CubeOutlook(table, needs).equity(_EVEN_GAME, cube, CENTRE, liveliness))

    needs = range(1, LONGEST_MATCH + 1)
    for own in needs:  # After the Crawford game the trailer doubles at once.
        table[own] = equity((own, 1), 0, 2 if has_cube else 1)
    for own in needs:
        for other in range(1, own + 1):
            liveliness = CONTACT_LIVELINESS if has_cube and other > 1 else 0
            chance = ONE // 2 if own == other else equity((own, other), liveliness)
            table[own * TABLE_ROW + other], table[other * TABLE_ROW + own] = chance, ONE - chance
    return table


def match_tables() -> bytes:
    """The table for matches without the cube, then the one for matches with it."""
    return np.array([_match_table(False), _match_table(True)], "<u2").tobytes()


def whole_file(contact: Floats, race: Floats) -> bytes:
    return network.HEADER + match_tables() + _network_part(contact) + _network_part(race)
