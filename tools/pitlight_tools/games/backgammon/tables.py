"""Turns trained networks into the chip's integers, and works out the match tables."""

from decimal import Decimal

import numpy as np

from pitlight.games.backgammon import network
from pitlight.games.backgammon.cube import LONGEST_MATCH, ONE, TABLE_ROW, Outlook
from pitlight.games.backgammon.opponent import CONTACT_LIVELINESS
from pitlight.games.backgammon.state import CENTRE, CHECKERS
from pitlight.games.opponent import conclude
from pitlight_tools.games.backgammon.selfplay import BIAS_ROW, HEAD_ROW, Floats

_WIDEST_WEIGHT = 127
_WIDEST_BIAS = network.SUM_OFFSET - 1 - 2 * CHECKERS * _WIDEST_WEIGHT
_LANE_ORDER = [0, 2, 1, 3]
# An even game, with about the share of gammons and backgammons that self-play gives.
_EVEN_GAME = (ONE // 2, *(round(ONE * share) for share in (0.135, 0.006, 0.135, 0.006)))


def network_file(net: Floats) -> bytes:
    """Each unit is scaled to fill a byte, and its output weights make up for that."""
    exact = net.astype(np.float64)
    inputs, biases, heads = exact[:BIAS_ROW], exact[BIAS_ROW], exact[HEAD_ROW:-1]
    scales = 1 / np.maximum(abs(inputs).max(axis=0) / _WIDEST_WEIGHT, abs(biases) / _WIDEST_BIAS)
    weights, biases = np.rint(inputs * scales), np.rint(biases * scales)
    heads = np.rint(heads / scales * network.LOGIT)
    head_biases = np.rint(exact[-1, : network.OUTPUTS] * (network.LOGIT >> network.HEAD_BIAS_SHIFT))
    outputs = np.append(heads, head_biases)

    sides = weights.reshape(2, network.ZERO_ROW, network.UNITS)
    highest_sums = np.maximum(0, biases + CHECKERS * sides.max(axis=1).sum(axis=0))
    widest_logit = highest_sums @ (abs(heads).max(axis=0) + network.OUTPUTS)
    if abs(outputs).max() >= network.HEAD_OFFSET or widest_logit >= network.SCORE_OFFSET:
        raise OverflowError("this network's outputs could overflow the chip's integers")

    rows = np.pad(sides, ((0, 0), (0, 1), (0, 0))).reshape(-1, 4)[:, _LANE_ORDER]
    curve = [
        round(network.CERTAIN / (1 + (Decimal(-step) / 8).exp()))
        for step in range(network.CURVE_STEPS + 1)
    ]
    parts = (
        (rows + network.WEIGHT_OFFSET).astype(np.uint8),
        (biases + network.SUM_OFFSET).astype("<u2"),
        np.append(outputs + network.HEAD_OFFSET, curve).astype("<u2"),
    )
    return b"".join(part.tobytes() for part in parts)


def _match_table(has_cube: bool) -> list[int]:
    table = [0] * TABLE_ROW**2

    def equity(needs: tuple[int, int], liveliness: int, cube: int = 1) -> int:
        return conclude(Outlook(table, needs).equity(_EVEN_GAME, cube, CENTRE, liveliness))

    needs = range(1, LONGEST_MATCH + 1)
    for own in needs:  # after the Crawford game the trailer doubles at once
        table[own] = equity((own, 1), 0, 2 if has_cube else 1)
    for own in needs:
        for other in range(1, own + 1):
            liveliness = CONTACT_LIVELINESS if has_cube and other > 1 else 0
            chance = ONE // 2 if own == other else equity((own, other), liveliness)
            table[own * TABLE_ROW + other], table[other * TABLE_ROW + own] = chance, ONE - chance
    return table


def match_file() -> bytes:
    """The table for matches without the cube, then the one for matches with it."""
    return np.array([_match_table(False), _match_table(True)], "<u2").tobytes()
