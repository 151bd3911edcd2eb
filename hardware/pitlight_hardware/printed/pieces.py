"""The pieces, and the jig that loads their magnets the right way up.

Printing pauses for each magnet and then closes over it, so no lid or glue holds it in.
"""

import functools

import numpy as np
from manifold3d import CrossSection, Manifold

from pitlight import colours
from pitlight_hardware import dimensions as size
from pitlight_hardware.kit import kit
from pitlight_hardware.printed import fit
from pitlight_hardware.printed.part import Part
from pitlight_hardware.printed.shapes import (
    disc,
    lettering,
    magnet_pocket,
    polygon,
    prism,
    stroke,
    turned,
)

# Fingers and colour-blind eyes tell the colours apart by the lobes round the head.
LOBES = {
    colours.WHITE: 0,
    colours.RED: 3,
    colours.BLUE: 4,
    colours.GREEN: 5,
    colours.YELLOW: 6,
    colours.PURPLE: 8,
    colours.BLACK: 12,
}
PAUSE_MM = size.PIECE_WALL_MM + fit.POCKET_HEIGHT_MM

_FOOT_MM, _BELT_MM = fit.PIECE_FOOT_DIAMETER_MM / 2, size.PIECE_DIAMETER_MM / 2
# (radius, height): a foot that slides down a dimple's side, a belt, and a shoulder.
_BODY = ((_FOOT_MM, 0.0), (_BELT_MM, 1.4), (_BELT_MM, 2.2), (2.6, 5.0))
_NECK_Z_MM = 3.6
_NECK_SCALE = 0.75  # the head flares above its neck, for the fingers to pull on
_HEAD_MM = 4.8
_DEEPEST_LOBE_MM = 1.7


def _head(lobes: int) -> CrossSection:
    angles = np.linspace(0, 2 * np.pi, lobes * max(4, 36 // lobes) if lobes else 32, endpoint=False)
    depth_mm = min(_DEEPEST_LOBE_MM, 9 / max(lobes, 1))
    radii = _HEAD_MM - depth_mm * (1 - np.cos(lobes * angles)) / 2
    return polygon(list(zip(radii * np.cos(angles), radii * np.sin(angles), strict=True)))


@functools.cache
def piece(colour: int) -> Manifold:
    """The piece stands on the origin."""
    top_mm, flare = size.PIECE_HEIGHT_MM, 1 / _NECK_SCALE
    head = (
        _head(LOBES[colour])
        .scale(_NECK_SCALE)
        .extrude(top_mm - _NECK_Z_MM, scale_top=(flare, flare))
    )
    solid = turned(_BODY) + head.translate((0, 0, _NECK_Z_MM))
    thumb_dish = turned([(1.2, top_mm - 0.6), (2.6, top_mm + 0.2)])
    return solid - thumb_dish - magnet_pocket((0, 0), size.PIECE_WALL_MM)


def jig() -> Manifold:
    """The jig is a paddle with one magnet sealed in at the origin, south face down.

    A loose magnet clings under it in line with that one, so the upper label names its pole.
    """
    top_mm = PAUSE_MM + size.PIECE_WALL_MM
    ring = disc((0, 0), 9.0) - disc((0, 0), 7.4)
    upper, lower = (ring + lettering(f"POLE {pole}", (36, 0), 10) for pole in (0, 1))
    paddle = prism(stroke([(0, 0), (60, 0)], 14.0), 0, top_mm)
    paddle -= prism(upper, top_mm - fit.ENGRAVING_MM, top_mm + 1)
    paddle -= prism(lower.mirror((0, 1)), -1, fit.ENGRAVING_MM)
    return paddle - magnet_pocket((0, 0), size.PIECE_WALL_MM)


def parts() -> list[Part]:
    pieces = [
        Part(f"piece-{colours.NAMES[colour]}", piece(colour), count, infill=1.0)
        for colour, count in kit().items()
    ]
    return [*pieces, Part("jig", jig(), infill=1.0)]
