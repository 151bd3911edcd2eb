"""`pitlight flash` through the real mpremote, against the emulated chip."""

import contextlib
from collections.abc import Iterator

import numpy as np

from pitlight.grid import CELLS
from pitlight_sim.chip.rig import ChipRig
from pitlight_sim.physics.sensors import NOMINAL_ZERO_CODE
from pitlight_tools import toolchain
from pitlight_tools.bench.desktop.running import WALL_CLOCK, duration_s, pitlight
from pitlight_tools.bench.figures import Figure

_NO_MAGNETS = np.full(CELLS, NOMINAL_ZERO_CODE, np.uint16)
_STARTING_US = 2_500_000
_EMULATED = (
    "emulated time from the first byte sent to the last, with the flash chip's typical delays; "
    "the computer's share is understated, because the emulator runs slower than a chip"
)


class _MeteredRig(ChipRig):
    def __init__(self) -> None:
        super().__init__(lambda now_us: _NO_MAGNETS, toolchain.pico_image(), blank=True)
        self.sent: list[tuple[int, int]] = []  # when, in microseconds, and how many bytes

    def send_bytes(self, data: bytes) -> None:
        if data:
            self.sent.append((self.now_us, len(data)))
        super().send_bytes(data)


def _flash(rig: _MeteredRig, what: str) -> Iterator[Figure]:
    rig.power(True)
    rig.run(_STARTING_US)
    rig.sent.clear()
    with rig.serve_usb() as port:
        wall_s = duration_s(pitlight("flash", "--port", port))
    rig.power(False)
    chip_s = (rig.sent[-1][0] - rig.sent[0][0]) / 1e6
    sent_kb = sum(count for _, count in rig.sent) / 1024
    yield Figure("flash", f"{what}, on the chip", chip_s, "s", _EMULATED)
    yield Figure("flash", f"{what}, sent", sent_kb, "KB", "counted at the emulated USB port")
    method = f"{WALL_CLOCK}, nearly all of it the emulator's"
    yield Figure("flash", f"{what}, with the emulator", wall_s, "s", method)


def figures() -> Iterator[Figure]:
    with contextlib.closing(_MeteredRig()) as rig:
        yield from _flash(rig, "onto a new Pico")
        yield from _flash(rig, "again, with nothing changed")
