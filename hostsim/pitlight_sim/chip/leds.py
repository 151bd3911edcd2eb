"""The SK6805 chains: decodes the pulses on their data pins, and checks their timing."""

from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.typing import NDArray

from pitlight.board.full import LED_PINS, LEDS_PER_CHAIN
from pitlight.grid import CELLS
from pitlight_sim.chip.faults import Faults
from pitlight_sim.chip.pico import Pico

_ZERO_HIGH_NS = (200, 400)
_ONE_HIGH_NS = (700, 1000)
_LEAST_LOW_NS = (800, 200)  # after a 0, and after a 1
_MOST_LOW_NS = 20_000  # any longer may or may not latch
_LATCH_NS = 80_000
_SURE_RESET_NS = 200_000
_DECISION_NS = 500

_RGB_FROM_GRB = [1, 0, 2]


class LedChains:
    def __init__(
        self,
        pico: Pico,
        on_latch: Callable[[bytes], None],
        faults: Faults,
        complain: Callable[[str], None],
    ) -> None:
        self._clock = pico.mcu.clock
        self._on_latch = on_latch
        self._faults = faults
        self._complain = complain
        self._colours = np.zeros((CELLS, 3), np.uint8)
        self._quiet_since_ns = -float(_SURE_RESET_NS)
        self._alarm = self._clock.create_alarm(self._latch_if_quiet)
        on_first = partial(self._alarm.schedule, _LATCH_NS)
        self._logs = [pico.engine.log_edges(pin, on_first) for pin in LED_PINS]

    def release(self) -> None:
        """The Pico has been reset and has let go of the pins."""
        for log in self._logs:
            log.note(False, self._clock.nanos)

    def _latch_if_quiet(self) -> None:
        wait_ns = max(log.last_ns for log in self._logs) + _LATCH_NS - self._clock.nanos
        if wait_ns >= 1 or any(log.high for log in self._logs):
            self._alarm.schedule(wait_ns if wait_ns >= 1 else _LATCH_NS)
            return
        chains = {at: log.take() for at, log in enumerate(self._logs) if log.count > log.taken}
        if min(edges_ns[0] for edges_ns in chains.values()) - self._quiet_since_ns < _SURE_RESET_NS:
            self._complain("the pause between two LED frames is too short")
        self._quiet_since_ns = max(edges_ns[-1] for edges_ns in chains.values())
        for socket, edges_ns in chains.items():
            self._light(socket, edges_ns)
        self._on_latch(self._colours.tobytes())

    def _light(self, socket: int, edges_ns: NDArray[np.float64]) -> None:
        spans_ns = np.diff(edges_ns)
        highs_ns, lows_ns = spans_ns[::2], spans_ns[1::2]
        bits = highs_ns > _DECISION_NS
        least_ns, most_ns = np.where(bits[:, None], _ONE_HIGH_NS, _ZERO_HIGH_NS).T
        if (highs_ns < least_ns).any() or (highs_ns > most_ns).any():
            self._complain("an LED pulse has the wrong length")
        least_ns = np.take(_LEAST_LOW_NS, bits[:-1])
        if (lows_ns < least_ns).any() or (lows_ns > _MOST_LOW_NS).any():
            self._complain("a gap between LED pulses has the wrong length")
        if len(bits) != 24 * LEDS_PER_CHAIN:
            self._complain("an LED frame has the wrong number of bits")
        places = self._faults.lit_places(socket)[: len(bits) // 24]
        grb = np.packbits(bits[: 24 * len(places)]).reshape(-1, 3)
        self._colours[places] = grb[:, _RGB_FROM_GRB]
