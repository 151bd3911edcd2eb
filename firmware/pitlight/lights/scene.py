"""A scene gives each cell a signal and a colour; rendering turns it into LED drives."""

from pitlight.colours import LED_PALETTE
from pitlight.grid import CELLS, SIDE
from pitlight.lights.limiter import limit, most_drive
from pitlight.lights.signals import SPARKLE, WAVES
from pitlight.viper import const, micropython, ptr8

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterable

    from pitlight.ports import Description

_DARK = bytes(CELLS)

# Each face of a die has a byte for each pip, whose two hex digits are its row and its column.
_PIPS = (
    b"\x11",
    b"\x02\x20",
    b"\x02\x11\x20",
    b"\x00\x02\x20\x22",
    b"\x00\x02\x11\x20\x22",
    b"\x00\x02\x10\x12\x20\x22",
)


@micropython.viper
def _render(scene: object, frame: object, phase: int, brightness: int) -> int:
    """Returns the sum of the drives."""
    drive = ptr8(frame)
    marks = ptr8(scene)
    waves = ptr8(WAVES)
    palette = ptr8(LED_PALETTE)
    total = 0
    sparkle = int(SPARKLE)
    cell = int(CELLS)
    while cell:
        cell -= 1
        at = 3 * cell
        mark = marks[cell]
        if mark:
            signal = mark & 15
            own_phase = phase + (cell * cell * 11 >> 2) if signal == sparkle else phase
            gain = waves[signal << 6 | own_phase & 63] * brightness
            colour = 3 * (mark >> 4)
            # Rounding up keeps a faint light lit at the lowest brightness.
            drive[at] = (palette[colour] * gain + 0xE000) >> 16
            drive[at + 1] = (palette[colour + 1] * gain + 0xE000) >> 16
            drive[at + 2] = (palette[colour + 2] * gain + 0xE000) >> 16
            total += drive[at] + drive[at + 1] + drive[at + 2]
        else:
            drive[at] = 0
            drive[at + 1] = 0
            drive[at + 2] = 0
    return total


class Scene:
    def __init__(self, board: "Description") -> None:
        self._most_drive = most_drive(board)
        self.marks = bytearray(CELLS)
        self._frame = bytearray(3 * CELLS)

    def clear(self) -> None:
        self.marks[:] = _DARK

    def light(self, cells: "Iterable[int]", mark: int) -> None:
        for cell in cells:
            self.marks[cell] = mark

    def die(self, corner: int, face: int, mark: int) -> None:
        for pip in _PIPS[face - 1]:
            self.marks[corner + (pip >> 4) * SIDE + (pip & 15)] = mark

    def frame(self, phase: int, brightness: int) -> bytearray:
        """The only way to a frame, so none escapes the limiter. Brightness is 0 to 255."""
        if _render(self.marks, self._frame, phase, brightness) > self._most_drive:
            limit(self._frame, self._most_drive)
        return self._frame
