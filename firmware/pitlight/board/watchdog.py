"""Restarts a board that hangs. Its registers also carry a note across any restart.

machine.WDT has no way to stop, and would run on through mpremote's soft reset and break an
upload. The chip's own enable bit does stop it.
"""

from machine import WDT, mem32

from pitlight.ports import NOTE_NUMBERS
from pitlight.viper import const

TIMEOUT_MS = 8000

_CONTROL_CLEAR = const(0x4005B000)
_ENABLE = const(0x40000000)

_SCRATCH = const(0x4005800C)
_NUMBERS_A_REGISTER = const(3)
_REGISTERS = NOTE_NUMBERS // _NUMBERS_A_REGISTER  # There are eight, but the boot ROM uses four.
_BITS = const(10)


def arm() -> WDT:
    return WDT(timeout=TIMEOUT_MS)


def disarm() -> None:
    mem32[_CONTROL_CLEAR] = _ENABLE


def leave_note(numbers: list[int]) -> None:
    """Each is stored plus one, so that 0 marks the end."""
    for register in range(_REGISTERS):
        first, word = register * _NUMBERS_A_REGISTER, 0
        for number in reversed(numbers[first : first + _NUMBERS_A_REGISTER]):
            word = word << _BITS | number + 1
        mem32[_SCRATCH + 4 * register] = word


def take_note() -> list[int]:
    numbers = []
    for register in range(_REGISTERS):
        word: int = mem32[_SCRATCH + 4 * register]
        while word > 0:
            numbers.append((word & (1 << _BITS) - 1) - 1)
            word >>= _BITS
    leave_note([])
    return numbers
