"""Restarts a board that hangs.

machine.WDT has no way to stop, and would run on through mpremote's soft reset and break an
upload. The chip's own enable bit does stop it.
"""

from machine import WDT, mem32

TIMEOUT_MS = 8000

_CONTROL_CLEAR = 0x4005B000
_ENABLE = 0x40000000


def arm() -> WDT:
    return WDT(timeout=TIMEOUT_MS)


def disarm() -> None:
    mem32[_CONTROL_CLEAR] = _ENABLE
