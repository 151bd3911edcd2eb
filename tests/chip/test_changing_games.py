"""One power-on, every overlay in turn, each with its opponent."""

import pytest

from pitlight import games
from pitlight.store.faults import FAULTS
from pitlight_sim.simulation import Simulation
from support.chip import make_rig

pytestmark = [pytest.mark.slow, pytest.mark.needs("pico-image")]


def test_a_parked_game_gives_its_memory_to_the_next():
    names, free_kb = games.names(), []
    with Simulation(make_rig) as simulation:
        for name in [*names, names[0]]:
            game = simulation.start(name)
            if game.dice:
                simulation.ask("dice " + ",".join("61"[: game.dice]))
                simulation.press("go")
            simulation.press("hint")
            free_kb.append(int(simulation.ask("heap collect")["free"]) / 1024)
        assert "data/" + FAULTS not in simulation.rig.stored_files()
    assert free_kb[0] > 40 and min(free_kb) > 25
    # The names that the other games brought are all that stays.
    assert free_kb[0] - free_kb[-1] < 20
