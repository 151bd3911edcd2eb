"""What the player works out from the rules, without the board's help."""

import itertools

from pitlight.games.game import Game, State, source, target
from pitlight_host.inventory import Inventory, inventory
from pitlight_host.results import Branch, walk, ways

_MOST_STATES = 60


def landings(game: Game, state: State) -> set[int]:
    """Every place that some legal move could put a piece in."""
    found: set[int] = set()
    followed = itertools.count(1)

    def worth_following(branch: Branch) -> bool:
        # A double has thousands of results, but one piece going on reaches the same places.
        *earlier, step = branch.steps
        goes_on = bool(earlier) and source(step) == target(earlier[-1])
        return next(followed) < _MOST_STATES or goes_on

    for before, (*_, step), after in walk(game, state, worth_following):
        held = game.arrange(before)
        for counts in (*game.stages(before, step), game.arrange(after)):
            found |= {slot // 2 for slot, count in enumerate(held) if counts[slot] > count}
        found.add(target(step))
    return found


def all_on_the_way(game: Game, state: State, steps: list[int]) -> Inventory:
    """The most that each place holds at any stage of a move."""
    most = inventory(game, state)
    for step in steps:
        for counts in game.stages(state, step):
            most |= inventory(game, state, counts)
        state = game.play(state, step)
        most |= inventory(game, state)
    return most


def names_of(game: Game, state: State, result: State) -> set[str]:
    """The ways in which the display may write a move with this result."""
    return {game.describe(state, way) for way, _ in ways(game, state, result.__eq__)}
