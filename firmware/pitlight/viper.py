"""Lets viper functions run unchanged on CPython.

MicroPython's compiler acts on the names `micropython.viper`, `const` and `ptr8` wherever they
came from, so there these definitions are never called. A viper function must:

- annotate a buffer as ptr8 (bytes and bytearray), ptr16 (array("H")) or ptr32 (array("i")), or
  cast it to one of those;
- mask what it stores, because the chip truncates where CPython raises;
- stay within 31 bits, because only the chip wraps;
- wrap a constant from another module in int().

Its first two names are kept in registers, so the buffers that it uses most should come first.
"""


def const(value: "Same") -> "Same":
    return value


TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import TypeVar

    Same = TypeVar("Same")

    class ptr8:  # noqa: N801
        def __init__(self, buffer: object) -> None: ...
        def __getitem__(self, index: int) -> int: ...
        def __setitem__(self, index: int, value: int) -> None: ...

else:
    ptr8 = const

ptr16 = ptr8
ptr32 = ptr8


class micropython:  # noqa: N801
    @staticmethod
    def viper(function: "Callable[..., Same]") -> "Callable[..., Same]":
        """The chip turns each buffer that a caller gives into the pointer that is asked for."""
        return function

    @staticmethod
    def native(function: "Same") -> "Same":
        return function
