"""Two ways to run rp2040py's chip: a compiled one that keeps true time, and its own loop."""

import ctypes
from collections.abc import Callable
from typing import Protocol

from rp2040py.execute_batch import execute_batch
from rp2040py.gpio_pin import GPIOPinState
from rp2040py.memory_map import RAM_START_ADDRESS
from rp2040py.simulator import Simulator

from pitlight_sim.chip import compiled
from pitlight_sim.chip.pins import Callback, EdgeLog, SteadyInputs

_BAR_NS = 100_000
_DROWSY_NS = 200_000_000

_METRONOME_CHANNEL = 0x5000_0000 + 11 * 0x40  # MicroPython hands out the last channel last
_METRONOME_TIMER = 0x5000_042C
_METRONOME_CONTROL = 1 << 21 | 0x3E << 15 | 11 << 11 | 1  # quiet, paced by timer 3, unchained
_METRONOME_CYCLES = 4
_METRONOME_BEATS = 2 * _BAR_NS // (8 * _METRONOME_CYCLES)
_DMA_ABORT = 0x5000_0444


class Engine(Protocol):
    def run(self) -> None:
        """Until the simulator is stopped, or less."""

    def log_edges(self, pin: int, on_first: Callable[[], None]) -> EdgeLog:
        """The pin's other listeners may hear nothing from then on."""

    def trust(self, steady: SteadyInputs) -> None:
        """The engine may answer the ADC from these, in place of its `on_adc_read`."""


def best_engine(simulator: Simulator) -> Engine:
    try:
        return CompiledEngine(simulator)
    except OSError:
        return PlainEngine(simulator)


class CompiledEngine:
    """Takes time over each miss in the flash cache."""

    def __init__(self, simulator: Simulator) -> None:
        self._library = compiled.load()
        self._mcu = simulator.rp2040
        self._state = (ctypes.c_int64 * (self._library.engine_bytes() // 8))()
        self._shared: list[ctypes.Structure] = []  # kept alive, because the library points to them
        address = self._mcu._native_mcu_address()  # type: ignore[attr-defined]
        self._library.attach(self._state, ctypes.c_void_p(address))

    def run(self) -> None:
        if not self._library.run(self._state):
            # rp2040py holds back a callback's exception until the next access from Python.
            self._mcu.read_uint32(RAM_START_ADDRESS)
            raise RuntimeError("the firmware started the second core, which is not emulated")

    def log_edges(self, pin: int, on_first: Callable[[], None]) -> EdgeLog:
        self._shared.append(log := EdgeLog(on_first=Callback(on_first)))
        self._library.log_edges(self._state, pin, ctypes.byref(log))
        return log

    def trust(self, steady: SteadyInputs) -> None:
        self._shared.append(steady)
        self._library.answer_adc(self._state, ctypes.byref(steady))


class PlainEngine:
    """Needs no compiler. It is slower, and its flash is as quick as RAM."""

    def __init__(self, simulator: Simulator) -> None:
        self._simulator = simulator
        self._mcu = simulator.rp2040
        self._slept_ns = 0.0
        self._bar_alarm = self._mcu.clock.create_alarm(self._keep_time)
        self._bar_alarm.schedule(_BAR_NS)

    def run(self) -> None:
        execute_batch(self._simulator, 1)

    def log_edges(self, pin: int, on_first: Callable[[], None]) -> EdgeLog:
        log = EdgeLog(on_first=Callback(on_first))
        clock, high = self._mcu.clock, GPIOPinState.HIGH
        self._mcu.gpio[pin].add_listener(lambda level, _: log.note(level is high, clock.nanos))
        return log

    def trust(self, steady: SteadyInputs) -> None:
        pass

    def _keep_time(self) -> None:
        """Keep PIO in time while the CPU sleeps.

        rp2040py then leaps from alarm to alarm with one PIO instruction at each, so a spare DMA
        channel that copies a byte onto itself supplies alarms until the next bar.
        """
        mcu = self._mcu
        self._bar_alarm.schedule(_BAR_NS)
        if mcu.core.waiting:
            self._slept_ns = mcu.clock.nanos
        if mcu.clock.nanos - self._slept_ns < _DROWSY_NS and not mcu.pio[0].stopped:
            mcu.write_uint32(_DMA_ABORT, 1 << 11)
            mcu.write_uint32(_METRONOME_TIMER, 1 << 16 | _METRONOME_CYCLES)
            registers = (RAM_START_ADDRESS, RAM_START_ADDRESS, _METRONOME_BEATS, _METRONOME_CONTROL)
            for index, value in enumerate(registers):
                mcu.write_uint32(_METRONOME_CHANNEL + 4 * index, value)
