"""Mistakes of assembly that can be built into the emulated board, at any time.

Faults of single sensors belong to the rig's Sensors.
"""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from pitlight.board.full import LED_PINS, LEDS_PER_CHAIN, TILE_SIDE, led_cell
from pitlight.grid import CELLS, SIDE

Pair = tuple[int, int]

_GRID = np.arange(CELLS).reshape(SIDE, SIDE)
_CELLS_ALONG = np.array(
    [[led_cell(chain, index) for index in range(LEDS_PER_CHAIN)] for chain in range(len(LED_PINS))]
)
_TOP_CODE = 4095
# A backwards plug swaps pin n with pin 11 - n. The first two lines then meet ground and 3.3 V.
_BACKWARDS_LINES = [0, 1, 5, 4, 3, 2]


@dataclass
class Faults:
    """Rows, columns and chains are those of the grid, and tiles are (column, row), all from 0."""

    dead_rows: set[int] = field(default_factory=set)  # the enable never arrives
    dead_columns: set[int] = field(default_factory=set)  # the output never arrives
    led_breaks: dict[int, int] = field(default_factory=dict)  # chain: its first LED with no data
    swapped_row_cables: Pair | None = None  # two rows of tiles trade enables and LED data
    swapped_column_cables: Pair | None = None  # two columns of tiles trade outputs
    unplugged_left: set[Pair] = field(default_factory=set)  # tiles with no cable in that header
    unplugged_far: set[Pair] = field(default_factory=set)
    turned_tiles: dict[Pair, int] = field(default_factory=dict)  # quarters clockwise, cables too
    backwards_column_plugs: set[int] = field(default_factory=set)  # at the controller

    def sensed(self, codes: NDArray[np.uint16]) -> NDArray[np.uint16]:
        """What the controller reads for each cell, given what each place on the board feels."""
        if self == _NONE:
            return codes
        grid = codes[self._places()]
        grid[list(self.dead_rows), :] = grid[:, list(self.dead_columns)] = 0
        for column, row in self.unplugged_left:
            grid[_band(row), column * TILE_SIDE :] = 0
        for column, row in self.unplugged_far:
            grid[row * TILE_SIDE :, _band(column)] = 0
        grid = grid[_line_ends(self.swapped_row_cables)][:, _line_ends(self.swapped_column_cables)]
        for socket in self.backwards_column_plugs:
            lines = grid[:, _band(socket)][:, _BACKWARDS_LINES]
            lines[:, :2] = 0, _TOP_CODE
            grid[:, _band(socket)] = lines
        return grid.ravel()

    def lit_places(self, socket: int) -> NDArray[np.intp]:
        """Where each LED lies that data from one of the controller's sockets reaches, in order."""
        chain = _cable_end(socket, self.swapped_row_cables)
        ends = [column * TILE_SIDE**2 for column, row in self.unplugged_left if row == chain]
        reached = min([self.led_breaks.get(chain, LEDS_PER_CHAIN), *ends])
        places: NDArray[np.intp] = self._places().ravel()[_CELLS_ALONG[chain, :reached]]
        return places

    def _places(self) -> NDArray[np.intp]:
        """Where the parts that should be at each cell really are."""
        places = _GRID.copy()
        for (column, row), quarters in self.turned_tiles.items():
            tile = _band(row), _band(column)
            places[tile] = np.rot90(_GRID[tile], quarters)
        return places


_NONE = Faults()


def _band(tile_line: int) -> slice:
    return slice(tile_line * TILE_SIDE, (tile_line + 1) * TILE_SIDE)


def _cable_end(socket: int, swapped: Pair | None) -> int:
    """The row or column of tiles that one of the controller's sockets reaches."""
    return sum(swapped) - socket if swapped and socket in swapped else socket


def _line_ends(swapped: Pair | None) -> list[int]:
    """The row or column of cells that each of the controller's lines reaches."""
    lines = (divmod(line, TILE_SIDE) for line in range(SIDE))
    return [_cable_end(socket, swapped) * TILE_SIDE + within for socket, within in lines]
