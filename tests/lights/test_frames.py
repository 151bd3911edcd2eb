import itertools
import random

import numpy as np
import pytest

from pitlight import colours
from pitlight.board import full
from pitlight.board.full import LED_BUDGET_MA, LED_CHANNEL_MA
from pitlight.grid import CELLS
from pitlight.lights import signals
from pitlight.lights.scene import Scene, limit, most_drive


def milliamps(frame):
    return sum(frame) * LED_CHANNEL_MA / 255


@pytest.mark.parametrize("seed", range(20))
def test_the_limiter_holds_any_frame_just_within_budget_and_leaves_dim_ones_alone(seed):
    chance = random.Random(seed)
    share = chance.random() ** 3
    frame = bytearray(chance.randrange(256) * (chance.random() < share) for _ in range(3 * CELLS))
    asked = bytes(frame)
    limit(frame, len(frame), sum(frame), most_drive(full))
    if milliamps(asked) <= LED_BUDGET_MA:
        assert frame == asked
    else:
        assert 0.9 * LED_BUDGET_MA < milliamps(frame) <= LED_BUDGET_MA


@pytest.mark.parametrize("colour", range(len(colours.NAMES)))
def test_no_scene_passes_the_budget_at_full_brightness(colour):
    scene = Scene(full)
    scene.light(range(CELLS), signals.mark(signals.STEADY, colour))
    assert 0.9 * LED_BUDGET_MA < milliamps(scene.frame(0, 255)) <= LED_BUDGET_MA


def test_a_new_scene_shows_at_once_even_at_the_lowest_brightness():
    scene = Scene(full)
    for signal, colour in itertools.product(range(1, signals.SPARKLE + 1), range(9)):
        scene.light([0], signals.mark(signal, colour))
        assert any(scene.frame(0, 24)[:3])


def test_no_two_moving_signals_share_a_rhythm():
    waves = np.frombuffer(signals.WAVES, np.uint8).reshape(-1, signals.PHASES).astype(float)
    for first, second in itertools.combinations(waves[signals.STEADY + 1 :], 2):
        likeness = max(np.corrcoef(first, np.roll(second, n))[0, 1] for n in range(len(first)))
        assert likeness < 0.92
