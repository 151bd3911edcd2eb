"""How much of each light a seated player sees past the pieces, by tracing lines of sight."""

import functools
from collections.abc import Iterator

import numpy as np

from pitlight import colours, games, grid
from pitlight_hardware import artwork
from pitlight_hardware import dimensions as size
from pitlight_hardware.printed import fit, pieces
from pitlight_hardware.printed.overlay import WHITE_TOP_Z_MM
from pitlight_hardware.printed.part import Floats

# The eyes are those of a seated child.
EYE_HEIGHT_MM = 300.0
EYE_BEHIND_EDGE_MM = 150.0
LEAN_MM = 100.0
_EYES_APART_MM = 55.0
TALLEST_STACK = 4
# Seats, as x + iy from the middle of the board to its edge.
SIDES = (1j, -1, -1j, 1)
FAR_LEFT = (-1 - 1j,)  # from here, each piece stands squarely before its own light

_STEP_MM = 0.25
_MIDDLE = complex(1, 1) * (artwork.EDGE_MM + artwork.SIDE_MM / 2)
# Points spread evenly over a window, like a sunflower's seeds.
_SEEDS = np.arange(24) + 0.5
_SPOTS = size.LIGHT_WINDOW_DIAMETER_MM / 2 * np.sqrt(_SEEDS / len(_SEEDS)) * np.exp(2.4j * _SEEDS)


@functools.cache
def _radii_mm() -> Floats:
    """Returns a piece's radius at each step of height. The round head is the widest."""
    solid = pieces.piece(colours.WHITE)
    heights = np.arange(_STEP_MM / 2, size.PIECE_HEIGHT_MM, _STEP_MM)
    return np.array([solid.slice(height).bounds()[2] for height in heights])


def _shares_seen(cells: list[int], piles: Floats, eye: complex) -> Floats:
    """`piles` is how many pieces stand on each cell."""
    spots = np.array([complex(*artwork.window_centre_mm(cell)) for cell in cells])[:, None] + _SPOTS
    run_per_rise = (eye - spots) / EYE_HEIGHT_MM
    padded = np.pad(piles.reshape(grid.SIDE, grid.SIDE), grid.SIDE)
    clear = np.ones(spots.shape, bool)
    window_mm = WHITE_TOP_Z_MM - fit.DIMPLE_FLOOR_Z_MM
    for step in range(int(window_mm / _STEP_MM) + 1, int(piles.max()) * len(_radii_mm())):
        rise_mm = (step + 0.5) * _STEP_MM - window_mm
        at = spots + run_per_rise * rise_mm
        if rise_mm < fit.ENGRAVING_MM:  # The window's own frame can hide it.
            clear &= np.abs(at - spots + _SPOTS) < size.LIGHT_WINDOW_DIAMETER_MM / 2
        (column, x), (row, y) = divmod(at.real, size.PITCH_MM), divmod(at.imag, size.PITCH_MM)
        level, height = divmod(step, len(_radii_mm()))
        standing = padded[row.astype(int) + grid.SIDE, column.astype(int) + grid.SIDE] > level
        within = np.hypot(x - size.PITCH_MM / 2, y - size.PITCH_MM / 2) < _radii_mm()[height]
        clear &= ~(standing & within)
    return np.asarray(clear.mean(axis=1))


def _eyes(side: complex, lean_mm: float) -> Iterator[complex]:
    back = side / abs(side)
    seat = _MIDDLE + side * artwork.SIDE_MM / 2 + back * EYE_BEHIND_EDGE_MM
    for head_mm in {-lean_mm, 0, lean_mm}:
        yield from (seat + back * 1j * (head_mm + way * _EYES_APART_MM / 2) for way in (-1, 1))


@functools.cache
def least_seen(name: str, seats: tuple[complex, ...], stack: int, lean_mm: float) -> float:
    """Returns the least share of a window that the better eye sees from any of the seats.

    Every dimple is full, and every place that stacks holds `stack` pieces.
    """
    piles = np.zeros(grid.CELLS)
    for place in games.module(name, "layout").LAYOUT.places():
        piles[list(place.cells)] = stack if place.stacks else 1
    cells = artwork.window_cells(name)
    by_side = (
        np.max([_shares_seen(cells, piles, eye) for eye in _eyes(side, lean_mm)], axis=0)
        for side in seats
    )
    return float(min(shares.min() for shares in by_side))
