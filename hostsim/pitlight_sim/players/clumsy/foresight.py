"""What the player works out from the rules, without the board's help."""

from collections.abc import Iterator

from pitlight.games.game import LAST, Game, State, source, target
from pitlight_sim.physics.sites import Inventory, inventory

_MOST_STATES = 60


def landings(game: Game, state: State) -> set[int]:
    """Every place that some legal move could put a piece in."""
    found: set[int] = set()
    waiting: list[tuple[State, int | None]] = [(state, None)]
    seen = {state}
    while waiting:
        now, just_landed = waiting.pop(0)
        before = game.arrange(now)
        for step in game.steps(now):
            after = game.play(now, step)
            for counts in (*game.stages(now, step), game.arrange(after)):
                found |= {at // 2 for at, n in enumerate(before) if counts[at] > n}
            found.add(target(step))
            # A double has thousands of results, but one piece going on reaches the same places.
            worth_following = len(seen) < _MOST_STATES or source(step) == just_landed
            if worth_following and not step & LAST and after not in seen:
                seen.add(after)
                waiting.append((after, target(step)))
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


def names_of(game: Game, state: State, steps: list[int], result: State) -> set[str]:
    """The ways in which the display may write a move with this result."""

    def paths(now: State, so_far: list[int]) -> Iterator[list[int]]:
        places = {place for step in steps + so_far for place in (source(step), target(step))}
        for step in game.steps(now):
            after = game.play(now, step)
            if step & LAST:
                yield from [[*so_far, step]] if after == result else []
            elif source(step) in places or target(step) in places:
                yield from paths(after, [*so_far, step])

    return {game.describe(state, path) for path in paths(state, [])}
