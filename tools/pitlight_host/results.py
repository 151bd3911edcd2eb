"""All the positions that one move can lead to."""

from collections import deque

from pitlight.games.game import LAST, Game, State


def results(game: Game, state: State) -> dict[str, tuple[int, ...]]:
    """The text of each position that can follow, with the fewest steps that lead to it.

    Orders of steps that meet in mid-move are followed once, which keeps a double quick.
    """
    found: dict[str, tuple[int, ...]] = {}
    ended: set[State] = set()
    passed = {state}
    queue: deque[tuple[State, tuple[int, ...]]] = deque([(state, ())])
    while queue:
        state, path = queue.popleft()
        for step in game.steps(state):
            after = game.play(state, step)
            if step & LAST:
                if after not in ended:
                    ended.add(after)
                    found.setdefault(game.text(after), (*path, step))
            elif after not in passed:
                passed.add(after)
                queue.append((after, (*path, step)))
    return found
