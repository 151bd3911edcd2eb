"""The flux index by which toy standards judge a magnet that can be swallowed."""

import math
from typing import Any

import magpylib
import numpy as np
from manifold3d import Manifold

from pitlight_hardware import dimensions as size
from pitlight_hardware.printed.part import Floats

TOY_LIMIT = 50.0
_KILOGAUSS_PER_TESLA = 10
_PROBE_STEP_MM = 0.3


def _index(probes_mm: Floats, diameter_mm: float, height_mm: float) -> float:
    """This is for the strongest magnet in tolerance. Probes are measured from its lower face."""
    cylinder: Any = magpylib.magnet.Cylinder  # it has no type annotations
    magnet = cylinder(
        polarization=(0, 0, size.MAGNET_REMANENCE_T * (1 + size.MAGNET_TOLERANCE)),
        dimension=(diameter_mm / 1000, height_mm / 1000),
        position=(0, 0, height_mm / 2000),
    )
    tesla = np.linalg.norm(magnet.getB(probes_mm / 1000), axis=-1).max()
    return float((tesla * _KILOGAUSS_PER_TESLA) ** 2 * math.pi * diameter_mm**2 / 4)


def enclosed_index(
    piece: Manifold,
    diameter_mm: float = size.MAGNET_DIAMETER_MM,
    height_mm: float = size.MAGNET_HEIGHT_MM,
) -> float:
    """The index is the greatest outside field in kG, squared, times the pole's area in mm2."""
    surface = piece.refine_to_length(_PROBE_STEP_MM).to_mesh64().vert_properties[:, :3]
    probes = surface - (0, 0, size.PIECE_WALL_MM)
    # Leave out the pocket, which is the only surface this close to the magnet.
    beyond_side = np.hypot(probes[:, 0], probes[:, 1]) - size.MAGNET_DIAMETER_MM / 2
    beyond_face = np.abs(probes[:, 2] - size.MAGNET_HEIGHT_MM / 2) - size.MAGNET_HEIGHT_MM / 2
    return _index(probes[np.maximum(beyond_side, beyond_face) > 0.25], diameter_mm, height_mm)


def bare_index() -> float:
    return _index(np.array([(0, 0, -0.01)]), size.MAGNET_DIAMETER_MM, size.MAGNET_HEIGHT_MM)
