import pytest

from pitlight import games
from pitlight.chance import Chance
from pitlight.games.opponent import conclude


@pytest.mark.parametrize("name", [name for name in games.names() if games.load(name).options])
def test_an_opponent_that_is_handed_on_plays_like_a_new_one(name):
    usual = games.load(name)
    handed_on, chance = games.load_opponent(usual), Chance(1)
    for key, _, values in usual.options:
        game = games.load(name, {key: values[-1]})
        handed_on, new = handed_on.under(game), games.load_opponent(game)
        state = game.start(2, 0)
        for number in range(10):
            if game.dice:
                state = game.roll(state, (6, 1 + chance.below(5))[: game.dice])
            steps = conclude(new.move(state, 3, Chance(number)))
            assert conclude(handed_on.move(state, 3, Chance(number))) == steps
            for step in steps:
                state = game.play(state, step)
