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
from pitlight.viper import const, micropython, ptr8

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import BinaryIO

PATH = table_path("stone-sprint", "chances.bin")
HEADER = b"Sprint 1"
TRIOS = const(559)  # all but the last, which has won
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
def _estimate(vector: object, record: object) -> int:
    terms, weights = ptr8(vector), ptr8(record)
    total = 0
    for term in range(TERMS):
        weight = (weights[2 * term] | weights[2 * term + 1] << 8) - 32768
        total += (terms[term] - 128) * weight
    return total >> WEIGHT_BITS


@micropython.viper
def _boost_index(record: object, number: int) -> int:
    boosts = ptr8(record)
    trio = -1
    for index in range(2 * TERMS, int(len(record))):  # type: ignore[arg-type]
        trio += (boosts[index] >> 4) + 1
        if trio == number:
            return boosts[index] & 15
    return 0


def read_record(file: "BinaryIO", other: tuple[int, ...]) -> bytes:
    file.seek(_STARTS_AT + 4 * trio_number(other))
    start, end = struct.unpack("<II", file.read(8))
    file.seek(start)
    return file.read(end - start)


def score(file: "BinaryIO", record: bytes, own: tuple[int, ...]) -> int:
    """Of ending the move with this trio, captures included, against the record's."""
    number = trio_number(own)
    if number == TRIOS:
        return WON
    file.seek(_VECTORS_AT + TERMS * number)
    return _estimate(file.read(TERMS), record) + BOOSTS[_boost_index(record, number)]
