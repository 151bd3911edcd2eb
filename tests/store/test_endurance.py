"""Long play on MicroPython. `pitlight bench storage` plays 100,000 moves in the same way."""

import pytest

from pitlight import games
from pitlight_tools.bench import storage
from support.endurance import on_micropython

pytestmark = [pytest.mark.slow, pytest.mark.needs("micropython")]


@pytest.mark.needs("pico-image")
def test_every_game_in_turn_plays_through_without_a_leak():
    run = storage.soak(seed=1, moves=7200, visits=1)
    assert run.moves >= 7200 and run.games_begun > 30
    assert run.moves_on_a_full_disk == run.memory_errors == 0
    assert run.free_share >= storage.LEAST_FREE_SHARE
    assert min(map(min, run.least_free_bytes.values())) >= storage.LEAST_FREE_BYTES
    assert abs(run.growth_bytes) <= storage.MOST_GROWTH_BYTES
    assert {figure.subject for figure in storage.figures_of(run)} == {"storage", *games.names()}


def test_a_game_twenty_times_the_usual_length_takes_no_more_memory(tmp_path):
    found = on_micropython("endurance_long_game.py", tmp_path / "disk", 2000)
    assert found["resumed-at"] == found["taken-back"] == 2000
    for cost in ("resume", "take-back", "held"):
        assert found["long-" + cost] <= found["usual-" + cost] + 512, cost
    assert found["finally-held"] <= found["usual-held"] + 1024
