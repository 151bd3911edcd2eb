"""The buttons, the knob and the piezo."""

from array import array

from machine import PWM, Pin, mem32

from pitlight.boards.full import BUTTON_PINS, PIEZO_PIN
from pitlight.viper import const

_GPIO_INPUTS = const(0xD0000004)
_FIRST_BUTTON = BUTTON_PINS[0]


_HALF_DUTY = const(0x8000)


class Piezo:
    """It gives a square wave, and rests low."""

    def __init__(self) -> None:
        self._pwm = PWM(Pin(PIEZO_PIN), freq=1000, duty_u16=0)
        self._hertz = 0

    def tone(self, hertz: int) -> None:
        if hertz != self._hertz:
            self._hertz = hertz
            if hertz:
                self._pwm.freq(hertz)
            self._pwm.duty_u16(_HALF_DUTY if hertz else 0)

    def close(self) -> None:
        self._pwm.deinit()
        Pin(PIEZO_PIN, Pin.OUT, value=0)  # a stopped PWM keeps whichever level it had


class Controls:
    """PIO counts the knob's edges, so a busy loop loses no click."""

    def __init__(self) -> None:
        from pitlight.drivers import start_up

        self._edges = array("H", (0, 0))  # These are the PIO program's x and y.
        self._reported = 0
        self._stream = start_up.knob_counting(self._edges)

    def buttons(self) -> int:
        levels: int = mem32[_GPIO_INPUTS]
        return ~levels >> _FIRST_BUTTON & 0xF

    def knob_clicks(self) -> int:
        clicks: int = (self._edges[1] - self._edges[0] - self._reported) & 0xFFFF
        self._reported = (self._reported + clicks) & 0xFFFF
        return clicks if clicks < 0x8000 else clicks - 0x10000

    def close(self) -> None:
        self._stream.close()
