"""Animates the scene onto the LEDs, and dims and darkens them when nobody is playing."""

from pitlight.lights.scene import Scene
from pitlight.lights.signals import PHASE_MS, PHASES
from pitlight.ports import since_ms
from pitlight.viper import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from pitlight.ports import Board

DIM_AFTER_MS = const(120_000)
SLEEP_AFTER_MS = const(600_000)

BRIGHTNESS = (24, 48, 88, 150, 255)


class Lamp:
    def __init__(self, board: "Board") -> None:
        self.scene = Scene(board.description)
        self.level = 3
        self.asleep = False
        self._board = board
        self._touched_ms = self._began_ms = board.ticks_ms()
        self._phase = -1
        self._unsent: bytearray | None = None

    def wake(self, now_ms: int) -> None:
        self._touched_ms = now_ms
        if self.asleep:
            self.asleep = False
            self.restart(now_ms)

    def restart(self, now_ms: int) -> None:
        """The scene is new: show it now, from the start of its rhythms."""
        self._began_ms, self._phase = now_ms, -1

    def tick(self, now_ms: int) -> bool:
        """False while a frame is still waiting for the LEDs."""
        phase = since_ms(now_ms, self._began_ms) // PHASE_MS % PHASES
        if phase != self._phase and not self.asleep:
            self._phase = phase
            idle_ms = since_ms(now_ms, self._touched_ms)
            self.asleep = idle_ms >= SLEEP_AFTER_MS
            brightness = BRIGHTNESS[self.level - 1]
            if idle_ms >= DIM_AFTER_MS:
                brightness = 0 if self.asleep else brightness // 4
            self._unsent = self.scene.frame(phase, brightness)
        if self._unsent and self._board.show(self._unsent):
            self._unsent = None
        return self._unsent is None
