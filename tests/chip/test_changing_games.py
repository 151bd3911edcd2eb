"""One power-on, every overlay in turn, each with its opponent."""

import pytest

from pitlight import games
from pitlight.store.faults import FAULTS
from pitlight_sim.simulation import Simulation
from support.chip import make_rig

pytestmark = [pytest.mark.slow, pytest.mark.needs("pico-image")]


def test_what_is_free_does_not_depend_on_the_games_played_before():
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
    assert min(free_kb) >= 40
    assert abs(free_kb[0] - free_kb[-1]) < 2
