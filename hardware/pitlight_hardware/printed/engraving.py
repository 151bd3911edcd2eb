"""Turns an overlay's coloured artwork into grooves, which show a second colour of filament."""

from itertools import pairwise
from math import dist

import numpy as np
from manifold3d import CrossSection
from PIL import ImageColor

from pitlight_hardware.drawing import Polygon, Shape, Stroke, Text
from pitlight_hardware.printed.shapes import border, lettering, merged, polygon, stroke

_DRAWN_ROLES = ("marking", "status", "dice")
_OUTLINE_MM = 0.8
_LARGEST_SPOT_MM2 = 35.0  # a pip or an arrow's head
_WIDEST_LINE_MM = 2.5
_DASH_MM = 3.0


def _lightness(colour: str) -> int:
    return sum(ImageColor.getrgb(colour))


def _dashed(line: Stroke) -> CrossSection:
    dashes = []
    for start, end in pairwise(line.points):
        stops = np.linspace(start, end, 2 * round(dist(start, end) / _DASH_MM / 2 + 1))
        dashes += [stroke(list(dash), line.width_mm) for dash in stops.reshape(-1, 2, 2)]
    return merged(dashes)


def _area(shape: Shape) -> CrossSection:
    assert isinstance(shape, Stroke | Polygon)
    if isinstance(shape, Stroke):
        return stroke(shape.points, shape.width_mm)
    return polygon(shape.points)


def _groove(shape: Shape, ground: Shape) -> tuple[CrossSection, CrossSection]:
    """Returns what a shape cuts, and what it hides of the shapes under it."""
    if isinstance(shape, Text):
        cut = lettering(shape.text, shape.centre, shape.height_mm, shape.turn_degrees)
        return cut, CrossSection()
    if isinstance(shape, Stroke) and shape.width_mm <= _WIDEST_LINE_MM:
        dark = _lightness(shape.colour) < _lightness(ground.colour)
        return _dashed(shape) if dark else stroke(shape.points, shape.width_mm), CrossSection()
    area = _area(shape)
    return area if area.area() <= _LARGEST_SPOT_MM2 else border(area, _OUTLINE_MM), area


def grooves(shapes: list[Shape]) -> CrossSection:
    """Areas are outlined and hide what lies under them. Lines darker than the ground are dashed."""
    layers = [_groove(shape, shapes[0]) for shape in shapes if shape.role in _DRAWN_ROLES]
    # Booleans between near shapes only are many times quicker than on the whole drawing.
    covers = np.array([cover.bounds() for _, cover in layers]).reshape(-1, 2, 2)
    showing = []
    for index, (cut, _) in enumerate(layers):
        low, high = np.reshape(cut.bounds(), (2, 2))
        near = np.flatnonzero(((covers[:, 0] < high) & (covers[:, 1] > low)).all(axis=1))
        showing.append(cut - merged(layers[above][1] for above in near[near > index]))
    return merged(showing)
