"""Reads tables.bin, which `python -m pitlight_tools.games.mancala` writes.

    HEADER
    the opening book    sorted records: twelve bins of four bits, the mover's first, and a byte
                        for the bin to play
    four times over     a network's curves and layers (see search.py), then an endgame table

Two rules change what a position is worth, so each pairing of them has its network and endgames.
An endgame table says what perfect play gains in each small position, by rank: four bits each, the
lower first, which hold the gain plus GAIN_BIAS.
"""

from array import array

from pitlight.games import table_path
from pitlight.games.mancala.sowing import MOVER, stones
from pitlight.games.opponent import TableFile
from pitlight.viper import const, micropython, ptr32

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Generator

    from pitlight.games.mancala.rules import Rules

HEADER = b"\x02"
BOOK_POSITIONS = const(2000)
GAIN_BIAS = const(7)

_BINS = const(12)
_RECORD_BYTES = const(7)
_BOOK_AT = const(1)
_NETWORK_BYTES = const(5120)
_SIX_STONES_BYTES = const(9282)
_RECENT_SLOTS = const(251)  # A prime spreads the ranks well.


def most_stones(game: "Rules") -> int:
    """How far the endgame table goes. One more stone makes it two and a half times the size."""
    return 8 if game.sweeps and not game.least_captured else 6


def rank_terms(most: int) -> "array[int]":
    """At [12 * n + k]: the ways to lay fewer than n stones in k + 1 bins."""
    terms = array("i", range(_BINS * (most + 1)))
    for index in range(len(terms)):
        fewer_bins = terms[index - 1] if index % _BINS else 1
        terms[index] = fewer_bins + terms[index - _BINS] if index >= _BINS else 0
    return terms


@micropython.viper
def rank(words: ptr32, terms: ptr32, at: int) -> int:
    """Numbers the boards from 0 without gaps, those with fewer stones first."""
    number = row = 0
    for index in range(_BINS):
        lane = index if index < 6 else index + 2
        row += _BINS * (words[at + (lane >> 2)] >> ((lane & 3) << 3) & 255)
        number += terms[row + index]
    return number


def book_key(state: bytes) -> bytes:
    """Empty if a bin is too full for the book. The stores do not change which move gains most."""
    key = bytearray(_BINS // 2)
    for index in range(_BINS):
        count = stones(state, (7 * state[MOVER] + index + (index > 5)) % 14)
        if count > 15:
            return b""
        key[index >> 1] = key[index >> 1] << 4 | count
    return bytes(key)


class Tables:
    """Call `use` first."""

    def __init__(self) -> None:
        self._file = TableFile(table_path("mancala", "tables.bin"), HEADER)
        self._terms = rank_terms(8)
        self._byte = bytearray(1)
        # A search asks for the same few gains over and over, and the flash is slow.
        self._recent = array("H", range(_RECENT_SLOTS))
        self.reads = 0

    def use(self, game: "Rules", curves: memoryview, layers: memoryview) -> None:
        """Turn to the tables for a game's rule options, and read their network."""
        self._has_book = all(game.rules[key] == values[0] for key, _, values in game.options)
        # The usual rules come last, because only their endgame table is longer.
        pairing = 2 * game.sweeps + 1 - game.least_captured
        at = _BOOK_AT + BOOK_POSITIONS * _RECORD_BYTES
        at += pairing * (_NETWORK_BYTES + _SIX_STONES_BYTES)
        self._file.read_into(at, curves)
        self._file.read_into(at + len(curves), layers)
        self._endgames_at = at + _NETWORK_BYTES
        for slot in range(_RECENT_SLOTS):
            self._recent[slot] = 0xFFFF

    def gain(self, space: "array[int]", at: int) -> int:
        """The stones that perfect play adds to the mover's lead, on the small board at `at`."""
        number = rank(space, self._terms, at)
        slot, tag = number % _RECENT_SLOTS, number // _RECENT_SLOTS
        entry = self._recent[slot]
        if entry >> 4 != tag:
            self.reads += 1
            self._file.read_into(self._endgames_at + (number >> 1), self._byte)
            entry = self._recent[slot] = tag << 4 | self._byte[0] >> 4 * (number & 1) & 15
        return (entry & 15) - GAIN_BIAS

    def book_move(self, state: bytes) -> "Generator[None, None, int | None]":
        """The place to sow from, if the book has this position."""
        key = book_key(state) if self._has_book else b""
        record = bytearray(_RECORD_BYTES)
        low, high = 0, BOOK_POSITIONS
        while key and low < high:
            yield
            middle = (low + high) // 2
            self._file.read_into(_BOOK_AT + middle * _RECORD_BYTES, record)
            if record.startswith(key):
                return 7 * state[MOVER] + record[-1]
            if record < key:
                low = middle + 1
            else:
                high = middle
        return None
