"""The positions in which the benchmark taps the page."""

import random

import pytest

from pitlight import games
from pitlight_tools.bench.desktop import page


@pytest.mark.slow
def test_only_a_game_that_is_played_from_a_supply_is_left_out(tmp_path):
    def has_lifts(name):
        return page._save_game_in_play(games.load(name), tmp_path / name, random.Random(name))

    assert [name for name in games.names() if not has_lifts(name)] == ["cover-21"]
