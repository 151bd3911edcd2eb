"""Holds every frame within the current that the board has for light."""

from pitlight.viper import const, micropython, ptr8

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from pitlight.ports import Description


def most_drive(board: "Description") -> int:
    """The largest sum that a frame's drives may have."""
    return board.LED_BUDGET_MA * 255 // board.LED_CHANNEL_MA


@micropython.viper
def limit(frame: object, most: int) -> int:
    """Dim the whole frame evenly if its drives sum to more than `most`. Returns their old sum."""
    drive = ptr8(frame)
    index = int(len(frame))  # type: ignore[arg-type]
    total = 0
    while index:
        index -= 1
        total += drive[index]
    if total > most:
        scale = (most << 12) // total
        index = int(len(frame))  # type: ignore[arg-type]
        while index:
            index -= 1
            drive[index] = drive[index] * scale >> 12
    return total
