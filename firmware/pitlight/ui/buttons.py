"""Turns bouncing contacts into presses."""

from pitlight.ports import since_ms
from pitlight.viper import const

_BUTTONS = const(4)
_BOUNCE_MS = const(25)


class Buttons:
    """A press counts at its first contact; a release only once the button has stayed up."""

    def __init__(self, held: int, now_ms: int) -> None:
        """A button that is `held` from before a restart has had its press already."""
        self._held = held
        self._last_down_ms = [now_ms] * _BUTTONS

    def pressed(self, down: int, now_ms: int) -> int:
        """One newly pressed button, or 0."""
        if not (down or self._held):
            return 0
        new = 0
        for index in range(_BUTTONS):
            button = 1 << index
            if down & button:
                self._last_down_ms[index] = now_ms
                if not (new or self._held & button):
                    new = button
            elif since_ms(now_ms, self._last_down_ms[index]) > _BOUNCE_MS:
                self._held &= ~button
        self._held |= new
        return new
