"""Stone Sprint: the top level against the full-precision solution, and the ladder of levels."""

import random
from collections.abc import Iterator
from functools import reduce

import numpy as np

from pitlight import games
from pitlight.chance import Chance
from pitlight.games.opponent import TOP_LEVEL, conclude
from pitlight.games.stone_sprint import table
from pitlight.games.stone_sprint.rules import position_of, trio
from pitlight_host.results import results
from pitlight_tools.bench.figures import Figure, percent_interval
from pitlight_tools.games.matches import ladder
from pitlight_tools.games.stone_sprint.solution import ALL_TRIOS, FACES, TIE, Solution, solve

HARD_POSITIONS: tuple[tuple[dict[str, str], str, tuple[int, ...]], ...] = (
    ({}, "1,2,3/5,7,9 A", (6,)),
    ({}, "8,10,12/4,5,6 B", (6,)),
    ({}, "8,9,10/0,11,12 A", (6,)),
)


def table_losses(solution: Solution) -> Iterator[float]:
    """For every position and roll, the chance of winning that the table's top score gives away."""
    bounds = solution.first_ending[:-1]
    sizes = np.diff(solution.first_ending)
    scorer = table.Scores()
    for number, other in enumerate(ALL_TRIOS[: table.TRIOS]):
        conclude(scorer.against(other))
        by_trio = np.array([scorer.of(own) for own in ALL_TRIOS])
        scores = by_trio[solution.endings]
        chances = solution.chance_after[solution.endings, number]
        is_top = scores == np.maximum.reduceat(scores, bounds).repeat(sizes)
        worst_top = np.minimum.reduceat(np.where(is_top, chances, 1), bounds)
        losses = np.maximum.reduceat(chances, bounds) - worst_top
        yield from losses[solution.possible[: table.TRIOS, number].repeat(FACES)].tolist()


def played_losses(solution: Solution, seed: int, count: int) -> Iterator[float]:
    """The same for the top level itself, through the rules, in random positions."""
    game = games.load("stone-sprint")
    opponent = games.load_opponent(game)
    rng = random.Random(seed)
    pairs = np.argwhere(solution.possible[: table.TRIOS, : table.TRIOS])
    for _ in range(count):
        own, other = pairs[rng.randrange(len(pairs))]
        seat = rng.randrange(2)
        sides = (ALL_TRIOS[own], ALL_TRIOS[other])
        state = game.roll(position_of(sides[seat], sides[1 - seat], seat), (rng.randint(1, 6),))
        chosen = conclude(opponent.move(state, TOP_LEVEL, Chance(seed)))
        endings = [
            table.trio_number(trio(reduce(game.play, steps, state), seat))
            for steps in (chosen, *results(game, state).values())
        ]
        chances = solution.chance_after[endings, other]
        yield float(chances.max() - chances[0])


def measure(seed: int, effort: float) -> list[Figure]:
    game = games.load("stone-sprint")
    solution = solve()
    played = [loss <= TIE for loss in played_losses(solution, seed, max(1, round(10_000 * effort)))]
    stored = [loss <= TIE for loss in table_losses(solution)]
    return [
        Figure(
            game.name,
            "level 5 moves that are perfect",
            100 * sum(played) / len(played),
            "%",
            f"simulated, {len(played)} random positions",
            percent_interval(sum(played), len(played)),
            at_least=100,
        ),
        Figure(
            game.name,
            "rolls for which the stored table puts a perfect move first",
            100 * sum(stored) / len(stored),
            "%",
            f"calculated, all {len(stored)} positions and rolls",
            at_least=100,
        ),
        *ladder(game, max(1, round(500 * effort)), seed),
    ]
