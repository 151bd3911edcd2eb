"""The walk through a move, against the plainest recursion that could list its steps."""

import pytest

from pitlight import games
from pitlight.games.game import LAST
from pitlight_host.results import endings, walk, ways

ROLLS = [("backgammon", (3, 1)), ("backgammon", (6, 6)), ("stone-sprint", (5,))]


def every_way(game, state, taken=()):
    for step in game.steps(state):
        after, steps = game.play(state, step), (*taken, step)
        yield from [(steps, after)] if step & LAST else every_way(game, after, steps)


def opening(name, roll):
    game = games.load(name)
    return game, game.roll(game.parse(game.text(game.start(2, 0))), roll)


@pytest.mark.parametrize(("name", "roll"), ROLLS)
def test_every_order_of_steps_is_found_once_and_each_ending_by_a_shortest(name, roll):
    game, state = opening(name, roll)
    expected = sorted(every_way(game, state), key=lambda way: -len(way[0]))
    assert sorted(ways(game, state, lambda _: True)) == sorted(expected)
    found = endings(game, state)
    assert {(steps, after) for after, steps in found.items()} <= set(expected)
    fewest = {after: len(steps) for steps, after in expected}
    assert {after: len(steps) for after, steps in found.items()} == fewest


def test_a_branch_that_is_not_followed_is_listed_but_not_entered():
    game, state = opening("backgammon", (3, 1))
    first_steps = [branch.steps for branch in walk(game, state, lambda _: False)]
    assert first_steps == [(step,) for step in game.steps(state)]
