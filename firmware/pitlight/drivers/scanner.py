"""Scans the sensors without the CPU, so it goes on through thinking and flash writes.

PIO steps rows and multiplexers and times each conversion. One DMA channel carries its start
commands to the ADC, one stores the codes in a ring of three scans, and one restarts both.
"""

from array import array
from time import ticks_diff, ticks_us

from machine import ADC, Pin, mem32
from rp2 import StateMachine
from uctypes import addressof

from pitlight.boards import full
from pitlight.drivers import pio, stream
from pitlight.grid import CELLS, SIDE
from pitlight.viper import const, micropython, ptr16, ptr32

_SCAN_BYTES = 2 * CELLS
_TILE_BYTES = 2 * full.TILE_SIDE
_SLOTS = const(3)  # the newest whole scan stays untouched for at least one more scan
_SHIFT_REGISTER_BITS = const(24)
_SETTLE_MARGIN_US = const(3)  # spends the time that is left over at 400 scans a second
_LAPPED_US = const(5000)

_ADC_CONTROL = 0x4004C000
_ADC_FIFO_CONTROL = 0x4004C008
_ADC_FIFO = 0x4004C00C
_ADC_CONTROL_SET = 0x4004E000
_ADC_ON = const(1)
_ADC_START = const(4)
_ADC_ROUND_ROBIN = const(0b111 << 16)
_ADC_FIFO_TO_DMA = const(1 << 24 | 1 << 3 | 1)
_ADC_FIFO_EMPTY = const(1 << 8)
_ADC_REQUEST = const(36)

_DMA_WRITE_ADDRESS = const(1)  # indices into a channel's registers
_DMA_WRITE_ADDRESS_AND_START = const(11)


@micropython.viper
def _newest_slot(ring: int, registers: object) -> int:
    written = ptr32(registers)[_DMA_WRITE_ADDRESS] - ring
    scan_bytes = int(_SCAN_BYTES)
    # At the ring's very end, the address may or may not have gone back to the start.
    if written < scan_bytes or written >= _SLOTS * scan_bytes:
        return 2
    return 0 if written < 2 * scan_bytes else 1


@micropython.viper
def _sort(source: int, target: int, tile_bytes: int) -> int:
    """From the order of conversion (row, select downwards, multiplexer) to that of cells.

    `tile_bytes` is the size of the codes in one row of one tile.
    """
    end = source + int(_SCAN_BYTES)
    while source < end:
        row = target
        target += tile_bytes
        while target > row:
            target -= 2
            ptr16(target)[0] = ptr16(source)[0]
            ptr16(target + tile_bytes)[0] = ptr16(source)[1]
            ptr16(target + tile_bytes + tile_bytes)[0] = ptr16(source)[2]
            source += 6
        target += 3 * tile_bytes
    return 0


def _clear_rows() -> None:
    """The shift registers wake in any state: empty them before their outputs go on."""
    data, clock, latch = (
        Pin(number, Pin.OUT, value=0)
        for number in (full.ROW_DATA_PIN, full.ROW_CLOCK_PIN, full.ROW_LATCH_PIN)
    )
    data.off()
    for pin in (clock,) * _SHIFT_REGISTER_BITS + (latch,):
        pin.on()
        pin.off()


def _prepare_adc() -> None:
    for number in full.MUX_OUTPUT_PINS:
        ADC(Pin(number))  # turns the pad's pull-down and digital input off
    mem32[_ADC_FIFO_CONTROL] = _ADC_FIFO_TO_DMA
    while not mem32[_ADC_FIFO_CONTROL] & _ADC_FIFO_EMPTY:
        mem32[_ADC_FIFO]
    mem32[_ADC_CONTROL] = _ADC_ROUND_ROBIN | _ADC_ON


class Scanner:
    def __init__(self) -> None:
        self._ring = array("H", bytes(_SLOTS * _SCAN_BYTES))
        self._codes = array("H", bytes(_SCAN_BYTES))
        self._ring_address = addressof(self._ring)
        self._codes_address = addressof(self._codes)
        self._restart_word = array("I", (self._ring_address,))
        self._slot = _SLOTS - 1

        self._disable = Pin(full.ROW_DISABLE_PIN, Pin.OUT, value=1)
        self._machine = StateMachine(stream.SCAN_MACHINE)
        self._machine.active(0)
        self._channels = starts, samples, restart = [stream.claim(self) for _ in range(3)]
        self._registers = samples.registers
        _clear_rows()
        _prepare_adc()
        settle_us = full.COLUMN_SETTLE_US + _SETTLE_MARGIN_US
        self._machine.init(
            pio.scan_program(SIDE, full.TILE_SIDE, full.SENSOR_WAKE_US + 2, settle_us),
            freq=pio.SCAN_HERTZ,
            set_base=Pin(full.ROW_DATA_PIN),
            out_base=Pin(full.MUX_SELECT_PINS[0]),
        )
        stream.drain(starts, stream.SCAN_MACHINE, _ADC_CONTROL_SET, _SLOTS * CELLS)
        restart.config(
            read=self._restart_word,
            write=addressof(self._registers) + 4 * _DMA_WRITE_ADDRESS_AND_START,
            count=1,
            ctrl=restart.pack_ctrl(inc_read=False, inc_write=False, chain_to=starts.channel),
        )
        control = samples.pack_ctrl(
            size=stream.HALFWORDS, inc_read=False, treq_sel=_ADC_REQUEST, chain_to=restart.channel
        )
        samples.config(
            read=_ADC_FIFO, write=self._ring, count=_SLOTS * CELLS, ctrl=control, trigger=True
        )
        self._machine.put(_ADC_START)
        self._disable.off()
        self._machine.active(1)
        self._taken_us = ticks_us()

    def scan(self) -> "array[int] | None":
        slot = _newest_slot(self._ring_address, self._registers)
        now_us = ticks_us()
        # After a long pause the ring may have come round to the same slot.
        if slot == self._slot and 0 <= ticks_diff(now_us, self._taken_us) < _LAPPED_US:
            return None
        self._slot = slot
        self._taken_us = now_us
        _sort(self._ring_address + _SCAN_BYTES * slot, self._codes_address, _TILE_BYTES)
        return self._codes

    def close(self) -> None:
        self._disable.on()
        self._machine.active(0)
        stream.release(*self._channels)
        mem32[_ADC_FIFO_CONTROL] = 0
        mem32[_ADC_CONTROL] = _ADC_ON
