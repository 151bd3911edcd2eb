"""Draws solids in parallel projection, with a depth buffer."""

from collections.abc import Sequence

import numpy as np
from manifold3d import Manifold
from numpy.typing import NDArray
from PIL import Image, ImageColor

from pitlight_hardware.printed.part import Floats, triangles, unit_normals

Indexes = NDArray[np.int64]
Scene = Sequence[tuple[Manifold, str]]  # each solid with its colour

_OVERSAMPLING = 2
_MARGIN_PIXELS = 12
_BACKDROP = "#ffffff"
_LIGHT = np.array([-0.35, -0.45, 0.82])  # from the upper left of the picture
_EDGE_PIXELS = 5  # a greater step in depth is drawn as an edge
_FACE_BITS = 24


def _spread(starts: Floats, ends: Floats) -> tuple[Indexes, Indexes]:
    """Returns every whole number in each span, beside the number of its span."""
    first = np.ceil(starts).astype(np.int64)
    counts = np.maximum(np.ceil(ends).astype(np.int64) - first, 0)
    span = np.repeat(np.arange(len(counts)), counts)
    return span, np.arange(len(span)) - np.repeat(counts.cumsum() - counts - first, counts)


def _nearest(corners: Floats, normals: Floats, width: int, height: int) -> Indexes:
    """Packs the depth and number of each pixel's nearest triangle, or -1 for none."""
    face, row = _spread(corners[..., 1].min(axis=1), corners[..., 1].max(axis=1))
    x, y = corners[face, :, 0], corners[face, :, 1] - row[:, None]
    next_x, next_y = np.roll(x, 1, axis=1), np.roll(y, 1, axis=1)
    crosses = (y <= 0) != (next_y <= 0)
    at = x + (next_x - x) * y / np.where(crosses, y - next_y, 1)
    run, column = _spread(np.where(crosses, at, width).min(1), np.where(crosses, at, 0).max(1))
    face, row = face[run], row[run]
    slopes = -normals[:, :2] / normals[:, 2:]
    base = corners[:, 0, 2] - (slopes * corners[:, 0, :2]).sum(axis=1)
    depth = base[face] + slopes[face, 0] * column + slopes[face, 1] * row
    packed = np.full(width * height, -1)
    np.maximum.at(packed, row * width + column, (depth * 16).astype(np.int64) << _FACE_BITS | face)
    return packed.reshape(height, width)


def render(scene: Scene, width: int, tilt_degrees: float, turn_degrees: float = 0) -> Image.Image:
    """With no tilt the view is from above. More tilt lowers it towards the first seat."""
    meshes = [
        triangles(solid.rotate((0, 0, turn_degrees)).rotate((tilt_degrees, 0, 0)))
        for solid, _ in scene
    ]
    inks = np.repeat([ImageColor.getrgb(ink) for _, ink in scene], list(map(len, meshes)), axis=0)
    corners = np.concatenate(meshes)
    normals = unit_normals(corners)
    facing = normals[:, 2] > 1e-4
    corners, normals, inks = corners[facing], normals[facing], inks[facing]

    corners -= corners.min(axis=(0, 1))
    corners *= (width - 2 * _MARGIN_PIXELS) / corners[..., 0].max()
    height = round(corners[..., 1].max()) + 2 * _MARGIN_PIXELS
    corners = (corners + _MARGIN_PIXELS) * _OVERSAMPLING
    packed = _nearest(corners, normals, width * _OVERSAMPLING, height * _OVERSAMPLING)

    shaded = inks * (0.5 + 0.58 * np.clip(normals @ _LIGHT, 0, 1))[:, None]
    palette = np.vstack([shaded.clip(0, 255), ImageColor.getrgb(_BACKDROP)]).astype(np.uint8)
    pixels = palette[np.where(packed < 0, -1, packed & (1 << _FACE_BITS) - 1)]
    depth = (packed >> _FACE_BITS) / 16
    steps = sum(np.abs(2 * depth - np.roll(depth, 1, a) - np.roll(depth, -1, a)) for a in (0, 1))
    pixels[(steps > _EDGE_PIXELS) & (packed >= 0)] //= 2
    return Image.fromarray(pixels).reduce(_OVERSAMPLING)
