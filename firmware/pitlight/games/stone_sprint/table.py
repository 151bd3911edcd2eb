"""Reads chances.bin, the solved game packed small.

A *trio* is one player's three steps. For the other player's trio, the table scores each trio that
the mover could end the move with: about the chance of winning, in thousandths. A score is the
product of two short vectors, one for each trio, plus a *boost* wherever that estimate alone would
let a worse move come first. So among the results of any roll, the top score is a perfect move.

    HEADER
    the mover's vectors     TERMS bytes for each trio, 128 standing for 0
    where records start     4 bytes for each trio, and one more for the end
    the other's records     TERMS 16-bit weights, 32768 standing for 0; then the boosts

A boost is a byte: trios to skip << 4 | an index into BOOSTS. Numbers are little-endian.
"""

import struct

from pitlight.games import table_path
from pitlight.games.opponent import TableFile
from pitlight.viper import const, micropython, ptr8

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Generator

PATH = table_path("stone-sprint", "chances.bin")
HEADER = b"Sprint 1"
TRIOS = const(559)  # The table leaves out the last trio, which has won.
TERMS = const(24)
WEIGHT_BITS = const(11)
BOOSTS = (0, 1, 2, 3, 5, 8, 12, 18, 27, 40, 60, 90, 140, 230, 400, 1000)
WON = const(10000)

_VECTORS_AT = const(8)
_STARTS_AT = const(_VECTORS_AT + TRIOS * TERMS)


def trio_number(trio: tuple[int, ...]) -> int:
    """Its rank among all trios, in the combinatorial number system."""
    low, middle, high = trio
    return low + middle * (middle + 1) // 2 + high * (high + 1) * (high + 2) // 6


@micropython.viper
def _estimate(weights: ptr8, terms: ptr8) -> int:
    total = 0
    for term in range(TERMS):
        weight = (weights[2 * term] | weights[2 * term + 1] << 8) - 32768
        total += (terms[term] - 128) * weight
    return total >> WEIGHT_BITS


@micropython.viper
def _boost_index(record: ptr8, length: int, number: int) -> int:
    trio = -1
    for index in range(2 * TERMS, length):
        trio += (record[index] >> 4) + 1
        if trio == number:
            return record[index] & 15
    return 0


class Scores:
    """The scores against one trio of the other player's."""

    def __init__(self) -> None:
        self._file = TableFile(PATH, HEADER)
        self._vector = bytearray(TERMS)
        self._record = bytearray(2 * TERMS + TRIOS + 1)
        self._length = 0

    def against(self, other: tuple[int, ...]) -> "Generator[None, None, None]":
        yield
        self._file.read_into(_STARTS_AT + 4 * trio_number(other), self._vector)
        start, end = struct.unpack_from("<II", self._vector)
        yield
        self._length = end - start
        self._file.read_into(start, memoryview(self._record)[: self._length])

    def of(self, own: tuple[int, ...]) -> int:
        """The score for ending the move with this trio, captures included."""
        number, record = trio_number(own), self._record
        if number == TRIOS:
            return WON
        self._file.read_into(_VECTORS_AT + TERMS * number, self._vector)
        return _estimate(record, self._vector) + BOOSTS[_boost_index(record, self._length, number)]
