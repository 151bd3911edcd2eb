"""Reads which overlay is laid from the magnets built into it."""

from pitlight.grid import CODE_CELLS, code_poles
from pitlight.ports import since_ms
from pitlight.sensing.classifier import POLE_0, POLE_1
from pitlight.viper import const

NO_OVERLAY = const(-1)
_SETTLE_MS = const(60)

_FIRST = CODE_CELLS[0]
_END = CODE_CELLS[-1] + 1


class OverlayReader:
    def __init__(self, cells: bytearray, now_ms: int) -> None:
        self.code = NO_OVERLAY
        self.unsure = True  # The magnets have changed, and have not yet settled.
        self._cells = cells
        self._view = memoryview(cells)[_FIRST:_END]
        self._magnets = cells[_FIRST:_END]
        self._changed_ms = now_ms

    def notice(self, now_ms: int) -> None:
        """Some cell has changed."""
        if self._magnets != self._view:
            self._magnets[:], self._changed_ms, self.unsure = self._view, now_ms, True

    def settle(self, now_ms: int) -> bool:
        """True if `code` has changed."""
        if since_ms(now_ms, self._changed_ms) < _SETTLE_MS:
            return False
        before = self.code
        self.code, self.unsure = overlay_code(self._cells, before), False
        return self.code != before


def overlay_code(cells: bytearray, current: int) -> int:
    """The code that the magnets spell. One of them may be unseen, and parity fills it in.

    The current overlay also outlasts one magnet that reads wrong, as under a stray piece.
    """
    seen = [each - POLE_0 if each in (POLE_0, POLE_1) else None for each in cells[_FIRST:_END]]
    if current != NO_OVERLAY and _differences(seen, current) <= 1:
        return current
    unseen = seen.count(None)
    if unseen <= 1:
        for code in range(16):
            if _differences(seen, code) == unseen:
                return code
    return NO_OVERLAY


def _differences(seen: "list[int | None]", code: int) -> int:
    return sum(pole != wanted for pole, wanted in zip(seen, code_poles(code)))
