"""Anything that a person can do, in any order, must never raise or lose the saved game."""

import random

import pytest

from pitlight import games
from pitlight.board.full import LED_BUDGET_MA, LED_CHANNEL_MA
from pitlight.errors import InputError
from pitlight.games.game import LAST
from pitlight.parsing import parse_roll
from pitlight_host.inventory import inventory
from pitlight_sim.player import perform_step
from support.sim import started

SETTINGS = ["seat1=1", "seat2=2", "seat1=person", "seat2=person", "help1=none", "dice=real"]
SETTINGS += ["dice=board", "touch-play=on", "touch-play=off", "touch-move=on", "brightness=5"]


def tidy_move(simulation, chance):
    shown = simulation.show()
    if not shown["snapshot"] or shown["mover"] == "-1" or simulation.is_touch_play():
        return
    game, state = simulation.position(shown)
    simulation.table.set_up(inventory(game, state))
    simulation.wait(200)
    if game.dice and not shown["roll"]:
        simulation.press("go")
        return
    if game.dice:
        state = game.roll(state, parse_roll(shown["roll"], game.dice))
    step = 0
    while not step & LAST and chance.random() < 0.9:
        step = chance.choice(game.steps(state))
        state = perform_step(simulation, game, state, step)


def change_setting(simulation, chance):
    if simulation.show()["game"]:  # the board's own check parks the game
        simulation.ask("set " + chance.choice(SETTINGS))


def power_cut(simulation):
    simulation.wait(1000)
    before = simulation.show()
    simulation.power_off()
    simulation.power_on()
    if before["moves"] != "0":
        assert int(simulation.show()["moves"]) >= int(before["moves"])


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("name", games.names())
def test_a_monkey_cannot_break_the_board(name, seed):
    chance = random.Random(seed)
    simulation = started(name, seed=seed)
    simulation.pace_ms = 60
    size = games.load(name).layout.size
    deeds = {
        lambda: simulation.press("go"): 12,
        lambda: simulation.press("back"): 5,
        lambda: simulation.press("hint"): 1,
        lambda: simulation.press("knob"): 5,
        lambda: simulation.turn(chance.randint(-4, 4)): 6,
        lambda: simulation.lift(chance.randrange(size)): 4,
        lambda: simulation.drop(chance.randrange(size)): 4,
        lambda: simulation.touch(chance.randrange(size)): 6,
        lambda: change_setting(simulation, chance): 3,
        lambda: simulation.wait(chance.choice((200, 1500))): 4,
        lambda: tidy_move(simulation, chance): 14,
        lambda: power_cut(simulation): 1,
        lambda: (simulation.lay(None), simulation.lay(name)): 0.5,
    }
    for deed in chance.choices(list(deeds), list(deeds.values()), k=250):
        try:
            deed()
        except InputError as error:
            assert "holds" in str(error)  # there was no such piece to lift or drop
        assert sum(simulation.rig.frame) * LED_CHANNEL_MA <= 255 * LED_BUDGET_MA
