"""How pieces and lights appear to the eye, in the page and in pictures alike."""

import numpy as np
from numpy.typing import NDArray

from pitlight import colours
from pitlight_sim.physics.sites import Site

PIECE_COLOURS = {
    colours.WHITE: "#efe9da",
    colours.RED: "#d93a34",
    colours.BLUE: "#2f72e0",
    colours.GREEN: "#2fa65a",
    colours.YELLOW: "#f0c432",
    colours.PURPLE: "#9450d8",
    colours.BLACK: "#363943",
}
HALO_RADIUS_MM = 16.0
_STACK_SHIFT_MM = (-1.7, -2.1)  # how far each level of a pile is drawn from the one below

# The current limit keeps drive low, and the eye adapts: this much looks fully bright.
_FULL_DRIVE = 80
_GAMMA = 2.2


def drawn_at(site: Site, level: int) -> tuple[float, float]:
    return site.x_mm + level * _STACK_SHIFT_MM[0], site.y_mm + level * _STACK_SHIFT_MM[1]


def glow(frame: bytes) -> NDArray[np.uint8]:
    """Gives each cell the red, green and blue of its hue on a screen, and how bright it seems."""
    drive = np.frombuffer(frame, np.uint8).reshape(-1, 3).astype(np.float32)
    strongest = drive.max(axis=1, keepdims=True)
    linear = np.hstack([drive / np.maximum(strongest, 1), np.minimum(strongest / _FULL_DRIVE, 1)])
    return np.asarray(255 * linear ** (1 / _GAMMA) + 0.5, np.uint8)
