"""A square wave on the piezo, which rests low."""

from machine import PWM, Pin

from pitlight.boards.full import PIEZO_PIN
from pitlight.viper import const

_HALF_DUTY = const(0x8000)


class Piezo:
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
