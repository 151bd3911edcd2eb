"""Electronics that run the firmware: on CPython (`desktop`) or on the emulated RP2040 (`chip`).

Pieces, scripts and the page work through this interface alone, so they run on both.
"""

from collections.abc import Callable
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

# Given the rig's time in microseconds, the ADC code that each cell's sensor gives if it is awake.
# A rig asks once for each scan.
Sensors = Callable[[int], NDArray[np.uint16]]


class Rig(Protocol):
    """Constructed with a Sensors, and switched off. Stored files outlast a power cut."""

    @property
    def now_us(self) -> int:
        """Simulated time. It only passes in `run`, with the power on or off."""

    @property
    def powered(self) -> bool: ...

    @property
    def frame(self) -> bytes:
        """Red, green and blue of each cell's LED, as last latched."""

    @property
    def screen(self) -> bytes:
        """The display's 8 pages of 128 columns, bit 0 on top."""

    @property
    def tone_hertz(self) -> int: ...

    def power(self, on: bool) -> None: ...

    def run(self, duration_us: int) -> None: ...

    def hold(self, buttons: int) -> None:
        """Keep down this sum of ports.GO, BACK, HINT and KNOB, and release the others."""

    def turn_knob(self, clicks: int) -> None:
        """Clockwise. The clicks arrive during the following runs."""

    def send(self, line: str) -> None:
        """Write a line to the USB link."""

    def receive(self) -> list[str]:
        """The lines that the board has written since the last call."""

    def close(self) -> None: ...
