"""The network: 80 rectified units, whose sums follow the checkers as they move.

It judges a position for the side that has just moved, and gives five chances: to win, to win a
gammon, a backgammon, to lose a gammon, a backgammon. Each side has a row of weights for the
first, second, third and every further checker in each slot, so a move adds one row to the sums
and takes one away.

Weights are bytes, four to a word, with the middle two swapped. Sums are 16-bit lanes, two to a
word. Every stored number has an offset that keeps it positive, because 64-bit viper does not
extend a word's sign.

tables.bin holds HEADER, two match tables (see cube.py), and then the networks for contact and for
a race. Each has its units' biases, the rows that are kept in memory, the output table, and all the
other side's rows. Those stay on the flash, since a move changes them only by a hit.
"""

from array import array

from pitlight import games
from pitlight.games.opponent import TableFile
from pitlight.viper import const, micropython, ptr16, ptr32

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Generator

HEADER = b"\x01"
CERTAIN = const(0x8000)
LOGIT = const(0x10000)
_UNITS = const(80)
_OUTPUTS = const(5)
_SIDE_SLOTS = const(26)

# The rows in memory: the mover's 104, the other side's for a lone checker on each point and for
# the bar, a row of zeros, and room to read the other side's four rows for any one slot.
_ROW_WORDS = const(_UNITS // 4)
_ZERO_ROW = const(104 + 24 + 4)
_SPARE_ROW = const(_ZERO_ROW + 1)

# The output table has 16-bit numbers: each output's weights, their biases, and half of a logistic
# curve in steps of an eighth of a logit.
_HEAD_OFFSET = const(0x8000)
_HEAD_BIAS_SHIFT = const(5)
_HEAD_BIASES = const(_OUTPUTS * _UNITS)
_CURVE = const(_HEAD_BIASES + _OUTPUTS)
_CURVE_STEPS = const(88)
_TABLE_LENGTH = const(_CURVE + _CURVE_STEPS + 1)

# The working memory holds the weights that rank moves, the sums of six levels, and the rows.
# Level 0 has the position, 1 to 4 follow a move's steps, and 5 has the best move's result.
_SUM_WORDS = const(_UNITS // 2)
_ROWS = const(_UNITS + 6 * _SUM_WORDS)
_ACTIVE = const(0x2000)  # A sum's offset, so that this bit says whether its unit is active.
_SCORE_OFFSET = const(0x20000000)

_NETWORKS_AT = const(1 + 2 * 2 * 144)
_OTHER_ROWS_AT = const(2 * _UNITS + _SPARE_ROW * _UNITS + 2 * _TABLE_LENGTH)
_NETWORK_BYTES = const(_OTHER_ROWS_AT + 4 * _SIDE_SLOTS * _UNITS)
_READ_WORDS = const(7 * _ROW_WORDS)

# A piece of thinking and a read of the flash take as long as this many calls of `shift`.
_PIECE_SHIFTS = const(7)
_READ_SHIFTS = const(5)


@micropython.viper
def shift(work: ptr32, parent: int, child: int, leaves: int, joins: int) -> int:
    """Derive one level's sums from another's, as a checker leaves one row and joins another."""
    parent = parent * _SUM_WORDS + _UNITS
    child = child * _SUM_WORDS + _UNITS
    leaves = leaves * _ROW_WORDS + _ROWS
    joins = joins * _ROW_WORDS + _ROWS
    lanes = 0x00FF00FF  # On the chip a local is quicker to fetch than a wide constant.
    end = parent + _SUM_WORDS
    while parent ^ end:
        added = work[joins]
        taken = work[leaves]
        work[child] = work[parent] + (added & lanes) - (taken & lanes)
        work[child + 1] = work[parent + 1] + (added >> 8 & lanes) - (taken >> 8 & lanes)
        parent += 2
        child += 2
        leaves += 1
        joins += 1
    return 0


@micropython.viper
def score(work: ptr32, pair: int, leaves: int, joins: int) -> int:
    """The ranking score, in logits, of the sums that `shift` would derive from level `pair`.

    That argument is then reused for two units' sums, because it has a register.
    """
    parent = pair * _SUM_WORDS + _UNITS
    leaves = leaves * _ROW_WORDS + _ROWS
    joins = joins * _ROW_WORDS + _ROWS
    lanes = 0x00FF00FF
    total = _SCORE_OFFSET
    unit = _UNITS
    while unit:
        unit -= 4
        word = unit >> 2
        added = work[joins + word]
        taken = work[leaves + word]
        pair = work[(unit >> 1) + parent] + (added & lanes) - (taken & lanes)
        if pair & _ACTIVE:
            total += work[unit] * (pair & 0x1FFF)
        if pair >> 29:
            total += work[unit + 1] * ((pair >> 16) - _ACTIVE)
        pair = work[(unit >> 1) + parent + 1] + (added >> 8 & lanes) - (taken >> 8 & lanes)
        if pair & _ACTIVE:
            total += work[unit + 2] * (pair & 0x1FFF)
        if pair >> 29:
            total += work[unit + 3] * ((pair >> 16) - _ACTIVE)
    # The ranking weights are signed. 64-bit viper misreads only their high bits, which go here.
    return total & 0x3FFFFFFF


@micropython.viper
def chance(work: ptr32, table: ptr16, level: int, output: int) -> int:
    """One output for one level's sums, from 0 to CERTAIN."""
    logit = (table[_HEAD_BIASES + output] - _HEAD_OFFSET) << _HEAD_BIAS_SHIFT
    head = output * _UNITS
    level = level * _SUM_WORDS + _UNITS
    end = level + _SUM_WORDS
    while level ^ end:
        pair = work[level]
        if pair & _ACTIVE:
            logit += (table[head] - _HEAD_OFFSET) * (pair & 0x1FFF)
        if pair >> 29:
            logit += (table[head + 1] - _HEAD_OFFSET) * ((pair >> 16) - _ACTIVE)
        level += 1
        head += 2
    size = logit if logit > 0 else 0 - logit
    step = size >> 13
    share = CERTAIN
    if step < _CURVE_STEPS:
        share = table[_CURVE + step]
        share += (table[_CURVE + step + 1] - share) * (size & 0x1FFF) >> 13
    return share if logit > 0 else CERTAIN - share


@micropython.viper
def aim(work: ptr32, table: ptr16, output: int, share: int) -> int:
    """Mix 256ths of an output's weights into those that rank moves. Output 0 starts afresh."""
    head = output * _UNITS
    for unit in range(_UNITS):
        so_far = work[unit] if output else 0
        work[unit] = ((table[head + unit] - _HEAD_OFFSET) * share >> 8) + so_far
    return 0


class Network:
    """The memory that the functions above work on, and the file that fills it."""

    def __init__(self) -> None:
        # A range gives an array its size at once, with no second buffer to copy from.
        self.work = array("i", range(_ROWS + (_SPARE_ROW + 4) * _ROW_WORDS))
        self.table = array("H", range(_TABLE_LENGTH))
        self.file = TableFile(games.table_path("backgammon", "tables.bin"), HEADER)
        self._spare_rows = memoryview(self.work)[_ROWS + _SPARE_ROW * _ROW_WORDS :]
        self._summed = bytearray(2 * _SIDE_SLOTS)  # the slots whose checkers level 0 has added up
        self._loaded_at = 0

    def load(self, race: bool) -> "Generator[None, None, None]":
        at = _NETWORKS_AT + race * _NETWORK_BYTES
        if at == self._loaded_at:
            return
        self._loaded_at = 0
        work, rows_at = memoryview(self.work), at + 2 * _UNITS
        yield
        self.file.read_into(at, work[_UNITS : _UNITS + _SUM_WORDS])
        self._summed[:] = bytes(2 * _SIDE_SLOTS)
        for word in range(0, _SPARE_ROW * _ROW_WORDS, _READ_WORDS):
            yield
            self.file.read_into(rows_at + 4 * word, work[_ROWS + word : _ROWS + word + _READ_WORDS])
        yield
        self.file.read_into(rows_at + _SPARE_ROW * _UNITS, self.table)
        self._loaded_at = at

    def follow(self, slots: "bytes | bytearray") -> "Generator[None, None, None]":
        """Bring level 0 to this position, by the checkers in which it differs from the last."""
        summed, effort = self._summed, 0
        for slot in range(2 * _SIDE_SLOTS):
            if summed[slot] == slots[slot]:
                continue
            needed = abs(summed[slot] - slots[slot]) + (slot >= _SIDE_SLOTS) * _READ_SHIFTS
            effort += needed
            if effort > _PIECE_SHIFTS:
                yield
                effort = needed
            row = 4 * slot
            if slot >= _SIDE_SLOTS:
                at = self._loaded_at + _OTHER_ROWS_AT + 4 * _UNITS * (slot - _SIDE_SLOTS)
                self.file.read_into(at, self._spare_rows)
                row = _SPARE_ROW
            for nth in range(summed[slot], slots[slot]):
                shift(self.work, 0, 0, _ZERO_ROW, row + min(nth, 3))
            for nth in range(slots[slot], summed[slot]):
                shift(self.work, 0, 0, row + min(nth, 3), _ZERO_ROW)
            summed[slot] = slots[slot]
