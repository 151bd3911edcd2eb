"""Turns scans of ADC codes into what stands on each cell.

Each cell has a window of codes that means "no change", so a scan costs two comparisons a cell.
"""

from array import array

from pitlight.grid import CELLS, SIDE
from pitlight.sensing.calibration import NOMINAL_ZERO, ZERO_BAND, Calibration
from pitlight.viper import const, micropython, ptr8, ptr16

EMPTY = const(0)
POLE_0 = const(1)
POLE_1 = const(2)
BLIND = const(3)  # the sensor cannot be trusted: a piece may be there or not

# At nominal gain. The weakest seated piece gives about 230.
ARRIVE_CODES = const(130)
LEAVE_CODES = const(90)
_BROKEN_CODES = const(1100)  # far beyond any piece; a dead sensor reads 2048 low

# A piece's return field lowers its neighbours by this much.
_SIDE_CROSSTALK = const(3)
_CORNER_CROSSTALK = const(1)
_CROSSTALK_OFFSET = const(128)

_NOISE_CODES = const(5)  # a reading this near its zero is no sign of drift
_DRIFT_CODES = const(24)
_VISITS_TO_LEARN = const(6)

# Changes quicker than any hand heat a cell up. A hot cell is blind until it has cooled right down.
_FLICKER_MS = const(60)
_FLICKER_HEAT = const(40)
_TOO_HOT = const(200)
_COOLING = const(6)

_FLICKERING = const(1)
_SKIPPED = const(2)


@micropython.viper
def _outside(codes: object, lows: object, highs: object, cell: int) -> int:
    """The last cell before this one whose code is outside its window, or -1."""
    code_of = ptr16(codes)
    low = ptr16(lows)
    high = ptr16(highs)
    while cell:
        cell -= 1
        if code_of[cell] < low[cell] or code_of[cell] > high[cell]:
            return cell
    return -1


def _words() -> "array[int]":
    return array("H", bytes(2 * CELLS))


class Classifier:
    def __init__(self, calibration: Calibration) -> None:
        self.calibration = calibration
        self.cells = bytearray(CELLS)
        self.debouncing = False
        self._sensed = bytearray(CELLS)  # as `cells`, but for distrust
        self._distrust = bytearray(CELLS)
        self._heat = bytearray(CELLS)
        self._empty_visits = bytearray(CELLS)
        self._crosstalk = bytearray(bytes((_CROSSTALK_OFFSET,)) * CELLS)
        self._zeros = _words()
        self._lows = _words()
        self._highs = _words()
        self._votes = _words()  # the scan that last saw a change, and what it saw
        self._changed_ms = _words()
        self._scan = 1
        self._row = 0
        self.skipped: list[int] = []
        for cell in range(CELLS):
            self._zeros[cell] = calibration.zeros[cell] or NOMINAL_ZERO
            self._frame(cell)

    def skip(self, *cells: int) -> None:
        """A player says that these sensors are wrong. They stay blind until the power is cut."""
        for cell in cells:
            self.skipped.append(cell)
            self._distrust[cell] |= _SKIPPED
            self._publish(cell)

    def margin(self, cell: int, code: int) -> int:
        """How many codes this reading is from being taken for a change."""
        return min(code - self._lows[cell], self._highs[cell] - code)

    def first_blind(self) -> int:
        return self.cells.find(bytes((BLIND,)))

    def update(self, codes: "array[int]", now_ms: int) -> bool:
        """Take one scan. True if `cells` changed, which takes two scans that agree."""
        self._scan = (self._scan + 1) & 0x3FFF
        cell = _outside(codes, self._lows, self._highs, CELLS)
        self.debouncing = cell >= 0
        changed = 0
        while cell >= 0:
            changed |= self._judge(cell, codes[cell], now_ms & 0xFFFF)
            cell = _outside(codes, self._lows, self._highs, cell)
        return changed != 0

    @micropython.viper
    def _judge(self, cell: int, code: int, now_ms: int) -> int:
        field = code - ptr16(self._zeros)[cell] - ptr8(self._crosstalk)[cell] + _CROSSTALK_OFFSET
        arrive = ARRIVE_CODES * ptr8(self.calibration.gains)[cell] >> 7
        verdict = EMPTY
        if field > _BROKEN_CODES or field < 0 - _BROKEN_CODES:
            verdict = BLIND
        elif field > arrive:
            verdict = POLE_0
        elif field < 0 - arrive:
            verdict = POLE_1
        votes = ptr16(self._votes)
        scan = int(self._scan)
        confirmed = votes[cell] == ((scan - 1) & 0x3FFF) << 2 | verdict
        votes[cell] = scan << 2 | verdict
        if not confirmed:
            return 0

        changed_ms = ptr16(self._changed_ms)
        if (now_ms - changed_ms[cell]) & 0xFFFF < _FLICKER_MS:
            heat = ptr8(self._heat)
            if heat[cell] < _TOO_HOT:
                heat[cell] = heat[cell] + _FLICKER_HEAT
            else:
                distrust = ptr8(self._distrust)
                distrust[cell] = distrust[cell] | _FLICKERING
        changed_ms[cell] = now_ms

        sensed = ptr8(self._sensed)
        before = sensed[cell]
        sensed[cell] = verdict
        ptr8(self._empty_visits)[cell] = 0
        self._spread(cell, (verdict >> 1) - (verdict & 1) - (before >> 1) + (before & 1))
        return int(self._publish(cell))

    @micropython.viper
    def _spread(self, cell: int, sign: int) -> int:
        """Move the neighbours' windows by a piece's crosstalk, and frame the cell itself."""
        crosstalk = ptr8(self._crosstalk)
        lows = ptr16(self._lows)
        highs = ptr16(self._highs)
        side = int(SIDE)
        column = cell % side
        row_start = cell - side
        while row_start <= cell + side:
            across = -1
            while across <= 1:
                other = row_start + across
                inside = column + across >= 0 and column + across < side
                if inside and other >= 0 and other < side * side and other != cell:
                    beside = across == 0 or row_start == cell
                    shift = sign * (_SIDE_CROSSTALK if beside else _CORNER_CROSSTALK)
                    crosstalk[other] = crosstalk[other] + shift
                    if ptr8(self._sensed)[other] != BLIND:
                        lows[other] = lows[other] + shift
                        highs[other] = highs[other] + shift
                across += 1
            row_start += side
        return int(self._frame(cell))

    @micropython.viper
    def _frame(self, cell: int) -> int:
        zero = ptr16(self._zeros)[cell] + ptr8(self._crosstalk)[cell] - _CROSSTALK_OFFSET
        gain = ptr8(self.calibration.gains)[cell]
        sensed = ptr8(self._sensed)[cell]
        low = zero - (ARRIVE_CODES * gain >> 7)
        high = zero + (ARRIVE_CODES * gain >> 7)
        if sensed == POLE_0:
            low = zero + (LEAVE_CODES * gain >> 7)
            high = zero + _BROKEN_CODES
        elif sensed == POLE_1:
            low = zero - _BROKEN_CODES
            high = zero - (LEAVE_CODES * gain >> 7)
        elif sensed == BLIND:
            # Every code is inside: `tend` looks at a broken sensor instead of every scan.
            low = 0
            high = 0xFFFF
        ptr16(self._lows)[cell] = low
        ptr16(self._highs)[cell] = high
        return 0

    @micropython.viper
    def _publish(self, cell: int) -> int:
        cells = ptr8(self.cells)
        before = cells[cell]
        cells[cell] = BLIND if ptr8(self._distrust)[cell] else ptr8(self._sensed)[cell]
        return 1 if cells[cell] != before else 0

    def tend(self, codes: "array[int]") -> int:
        """Follow drift and forgive faults in one more row. Non-zero if `cells` changed."""
        sensed, heat, crosstalk, zeros = self._sensed, self._heat, self._crosstalk, self._zeros
        learned, first, changed = self.calibration.zeros, self._row * SIDE, 0
        self._row = (self._row + 1) % SIDE
        for cell in range(first, first + SIDE):
            if heat[cell]:
                heat[cell] = max(heat[cell] - _COOLING, 0)
                if not heat[cell]:
                    self._distrust[cell] &= _SKIPPED
                    changed |= self._publish(cell)
            bare = codes[cell] - crosstalk[cell] + _CROSSTALK_OFFSET
            if sensed[cell]:
                if sensed[cell] == BLIND and abs(bare - zeros[cell]) < _BROKEN_CODES:
                    self._highs[cell] = 0  # The next scans then judge it afresh.
            elif not learned[cell]:
                self._learn(cell, bare)
            elif not -_NOISE_CODES <= bare - zeros[cell] <= _NOISE_CODES:
                self._follow_drift(cell, 1 if bare > zeros[cell] else -1)
        return changed

    def _follow_drift(self, cell: int, sign: int) -> None:
        """A zero stays near its learned value, or goes nearer to nominal.

        A piece that lies beside a dimple for an hour can then do no more harm than no calibration.
        """
        zero = self._zeros[cell]
        drifted = sign * (zero - self.calibration.zeros[cell])
        if drifted < _DRIFT_CODES or sign * (zero - NOMINAL_ZERO) < 0:
            self._zeros[cell] = zero + sign
            self._frame(cell)

    def _learn(self, cell: int, bare: int) -> None:
        """Average an empty cell's readings into its zero, unless no zero could explain them."""
        if abs(bare - NOMINAL_ZERO) > ZERO_BAND:
            self._empty_visits[cell] = 0
            return
        visits = self._empty_visits[cell] + 1
        self._empty_visits[cell] = visits
        # The first visit may have caught a piece on its way up.
        weight = max(1, visits - 1)
        self._zeros[cell] += (bare - self._zeros[cell] + weight // 2) // weight
        self._frame(cell)
        if visits == _VISITS_TO_LEARN:
            self.calibration.zeros[cell] = self._zeros[cell]
            self.calibration.changed = True
