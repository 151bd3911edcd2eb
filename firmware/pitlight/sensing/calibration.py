"""Each cell's zero and gain, in ADC codes. One millitesla is about 18.6 codes."""

from array import array

from pitlight.grid import CELLS
from pitlight.viper import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

NOMINAL_ZERO = const(2048)
# The sensor's zero may be 40 mV (50 codes) out, and the ADC adds 15.
ZERO_BAND = const(70)
NOMINAL_PIECE = const(372)  # a seated piece's 20 mT
NOMINAL_GAIN = const(128)
LEAST_GAIN = const(96)
MOST_GAIN = const(160)


class Calibration:
    """A zero is learned the first time that its cell is seen empty, so pieces cannot spoil it."""

    def __init__(self, board_name: str) -> None:
        self.board_name = board_name
        self.zeros = array("H", bytes(2 * CELLS))  # Each is 0 until it has been learned.
        self.gains = bytearray(bytes((NOMINAL_GAIN,)) * CELLS)
        self.changed = False

    def as_stored(self) -> "dict[str, Any]":
        return {"board": self.board_name, "zeros": list(self.zeros), "gains": list(self.gains)}

    def adopt(self, stored: "dict[str, Any]") -> None:
        """Take the values that a working sensor of this board could have, and no others."""
        # A file that names no board was written when there was only the full one.
        if stored.get("board", "full") != self.board_name:
            return
        for cell, zero in zip(range(CELLS), stored.get("zeros", ())):
            if abs(zero - NOMINAL_ZERO) <= ZERO_BAND:
                self.zeros[cell] = zero
        for cell, gain in zip(range(CELLS), stored.get("gains", ())):
            if LEAST_GAIN <= gain <= MOST_GAIN:
                self.gains[cell] = gain
