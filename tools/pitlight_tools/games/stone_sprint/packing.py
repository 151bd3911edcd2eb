"""Packs the solution into the format that table.py describes."""

from itertools import accumulate

import numba
import numpy as np

from pitlight.games.stone_sprint.table import BOOSTS, HEADER, TERMS, TRIOS, WEIGHT_BITS, WON
from pitlight_tools.games.stone_sprint.solution import FACES, TIE, Floats, Integers, Solution

_LONGEST_SKIP = 15


def _factorise(chance_after: Floats) -> tuple[Integers, Integers]:
    """The mover's vectors and the other's weights, from the largest singular vectors."""
    scores = 1000 * chance_after[:TRIOS, :TRIOS]
    basis = np.linalg.svd(scores)[0][:, :TERMS]
    # Dividing by the signed extreme also fixes each vector's sign, which the SVD leaves open.
    extremes = basis[np.abs(basis).argmax(axis=0), np.arange(TERMS)]
    vectors = np.rint(127 * basis / extremes)
    weights = np.rint(np.linalg.lstsq(vectors, scores)[0].T * 2**WEIGHT_BITS)
    if np.abs(weights).max() >= 2**15:
        raise OverflowError("a weight needs more than 16 bits: lower WEIGHT_BITS")
    return vectors.astype(np.int64), weights.astype(np.int64)


@numba.njit()
def _boost_indexes(
    chances: Floats, estimates: Integers, rolls: Integers, endings: Integers, first_ending: Integers
) -> Integers:
    """Against one trio: the least boosts that put a perfect move first after each of `rolls`.

    Rolls are settled from the worst up, so a later boost never spoils an earlier one.
    """
    choices = [endings[first_ending[roll] : first_ending[roll + 1]] for roll in rolls]
    best_chances = np.array([chances[options].max() for options in choices])
    scores = estimates.copy()
    indexes = np.zeros_like(scores)
    for turn in np.argsort(best_chances, kind="mergesort"):
        leader, bar = -1, -WON
        for ending in choices[turn]:
            if chances[ending] < best_chances[turn] - TIE:
                bar = max(bar, scores[ending])
            elif leader < 0 or scores[ending] > scores[leader]:
                leader = ending
        while scores[leader] <= bar:
            indexes[leader] += 1
            scores[leader] = estimates[leader] + BOOSTS[indexes[leader]]
    return indexes


def _boost_bytes(indexes: Integers) -> bytes:
    packed = bytearray()
    skipped = 0
    for index in np.trim_zeros(indexes, "b"):
        if index or skipped == _LONGEST_SKIP:
            packed.append(skipped << 4 | index)
            skipped = 0
        else:
            skipped += 1
    return bytes(packed)


def pack(solution: Solution) -> bytes:
    vectors, weights = _factorise(solution.chance_after)
    records = []
    for other in range(TRIOS):
        indexes = _boost_indexes(
            solution.chance_after[:, other],
            np.append(vectors @ weights[other] >> WEIGHT_BITS, WON),
            np.flatnonzero(solution.possible[:TRIOS, other].repeat(FACES)),
            solution.endings,
            solution.first_ending,
        )
        records.append((weights[other] + 2**15).astype("<u2").tobytes() + _boost_bytes(indexes))
    front = HEADER + (vectors + 128).astype(np.uint8).tobytes()
    starts = list(accumulate(map(len, records), initial=len(front) + 4 * (TRIOS + 1)))
    return front + np.array(starts, "<u4").tobytes() + b"".join(records)
