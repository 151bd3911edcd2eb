"""The one walk through a move's steps on the host, and the results that it finds."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterator
from typing import NamedTuple

from pitlight.games.game import LAST, Game, State

Steps = tuple[int, ...]


class Branch(NamedTuple):
    """A legal step. `steps` is a shortest way to it from the start, and ends with that step."""

    before: State
    steps: Steps
    after: State

    @property
    def ends_move(self) -> bool:
        return bool(self.steps[-1] & LAST)


def walk(
    game: Game, state: State, follow: Callable[[Branch], bool] = lambda _: True
) -> Iterator[Branch]:
    """Yields each step of each state within the move, nearest first.

    Orders of steps that meet in mid-move are followed once, which keeps a double quick.
    `follow` is asked before the walk goes on to a new state.
    """
    passed = {state}
    queue: deque[tuple[State, Steps]] = deque([(state, ())])
    while queue:
        before, taken = queue.popleft()
        for step in game.steps(before):
            branch = Branch(before, (*taken, step), game.play(before, step))
            yield branch
            if not step & LAST and branch.after not in passed and follow(branch):
                passed.add(branch.after)
                queue.append((branch.after, branch.steps))


def endings(game: Game, state: State) -> dict[State, Steps]:
    """Maps each position that can follow to the fewest steps that lead to it."""
    found: dict[State, Steps] = {}
    for branch in walk(game, state):
        if branch.ends_move:
            found.setdefault(branch.after, branch.steps)
    return found


def results(game: Game, state: State) -> dict[str, Steps]:
    """Keys the endings by position text, which may leave out what tells two of them apart."""
    found: dict[str, Steps] = {}
    for position, steps in endings(game, state).items():
        found.setdefault(game.text(position), steps)
    return found


def ways(
    game: Game, state: State, wanted: Callable[[State], bool]
) -> Iterator[tuple[Steps, State]]:
    """Yields every order of steps that ends the move in a wanted position, and that position."""
    arrivals: defaultdict[State, list[Branch]] = defaultdict(list)
    last_branches: list[Branch] = []
    for branch in walk(game, state):
        (last_branches if branch.ends_move else arrivals[branch.after]).append(branch)

    def orders(branch: Branch) -> Iterator[Steps]:
        if branch.before == state:
            yield branch.steps
        for earlier in arrivals[branch.before]:
            yield from ((*steps, branch.steps[-1]) for steps in orders(earlier))

    for branch in last_branches:
        if wanted(branch.after):
            yield from ((steps, branch.after) for steps in orders(branch))
