"""The chance of winning from every position, by value iteration over the rules' own moves."""

from dataclasses import dataclass
from itertools import combinations_with_replacement

import numba
import numpy as np
from numpy.typing import NDArray

from pitlight import games
from pitlight.games.game import DONE, Game, State
from pitlight.games.stone_sprint.rules import END, LAST_SAFE_PIT, STONES, position_of, trio
from pitlight.games.stone_sprint.table import TRIOS, trio_number

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]

FACES = 6
# Chances closer than this are equal. The iteration settles far below it.
TIE = 1e-9
_SETTLED = 1e-13

ALL_TRIOS = sorted(combinations_with_replacement(range(END + 1), STONES), key=trio_number)


@dataclass(frozen=True)
class Solution:
    """Arrays indexed [the mover's trio, the other's], by trio_number."""

    chance_after: Floats  # of winning, having ended the move with that trio
    possible: NDArray[np.bool_]  # the two trios share no pit that is not safe
    # The trios that a roll can lead to are endings[first_ending[k] : first_ending[k + 1]],
    # where k = FACES * trio + roll - 1. The other's stones never limit a move.
    endings: Integers
    first_ending: Integers


def _endings(game: Game, state: State, passed: set[State]) -> set[int]:
    found = set()
    for step in game.steps(state):
        if step == DONE:
            found.add(trio_number(trio(state, 0)))
        elif (after := game.play(state, step)) not in passed:
            passed.add(after)
            found |= _endings(game, after, passed)
    return found


def _survivors() -> Integers:
    """The other's trio once the mover's stones have landed."""
    steps = np.array(ALL_TRIOS)
    hit = (steps[None, :, :, None] == steps[:, None, None, :]).any(axis=3)
    left = np.sort(np.where(hit & (steps > LAST_SAFE_PIT) & (steps < END), 0, steps), axis=2)
    return np.asarray(trio_number((left[..., 0], left[..., 1], left[..., 2])))  # type: ignore[arg-type]


@numba.njit()
def _sweep(chance: Floats, survivors: Integers, endings: Integers, first_ending: Integers) -> float:
    """Update the mover's chance in every position, and return the largest change."""
    change = 0.0
    after = np.ones(TRIOS + 1)
    for other in range(TRIOS - 1, -1, -1):
        for own in range(TRIOS):
            after[own] = 1 - chance[survivors[own, other], own]
        for own in range(TRIOS):
            if survivors[own, other] != other:
                continue
            total = 0.0
            for roll in range(FACES * own, FACES * own + FACES):
                best = 0.0
                for index in range(first_ending[roll], first_ending[roll + 1]):
                    best = max(best, after[endings[index]])
                total += best
            change = max(change, abs(total / FACES - chance[own, other]))
            chance[own, other] = total / FACES
    return change


def solve() -> Solution:
    game = games.load("stone-sprint")
    choices = [
        sorted(_endings(game, game.roll(position_of(own, (0, 0, 0), 0), (roll,)), set()))
        for own in ALL_TRIOS[:TRIOS]
        for roll in range(1, FACES + 1)
    ]
    endings = np.concatenate(choices)
    first_ending = np.cumsum([0, *map(len, choices)])
    survivors = _survivors()
    chance = np.full((TRIOS + 1, TRIOS + 1), 0.5)
    chance[:, TRIOS] = 0
    while _sweep(chance, survivors, endings, first_ending) > _SETTLED:
        pass
    numbers = np.arange(TRIOS + 1)
    chance_after = 1 - chance[survivors, numbers[:, None]]
    return Solution(chance_after, survivors == numbers, endings, first_ending)
