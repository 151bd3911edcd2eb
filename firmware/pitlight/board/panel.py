"""The parts of the control panel: the display, the piezo, the buttons and the knob."""

from array import array
from struct import pack_into

from machine import PWM, Pin, mem32

from pitlight.board import full
from pitlight.board.full import BUTTON_PINS, PIEZO_PIN
from pitlight.ports import SCREEN_BYTES, SCREEN_COLUMNS, SCREEN_PAGES
from pitlight.viper import const

_GPIO_INPUTS = const(0xD0000004)
_FIRST_BUTTON = BUTTON_PINS[0]


_HALF_DUTY = const(0x8000)


_SPI0 = const(0x4003C000)
_SPI_SPACING = const(0x4000)
_SPI_DATA = const(0x08)
_SPI_STATUS = const(0x0C)
_SPI_BUSY = const(0x10)

_SET_UP = const(
    b"\x20\x00"  # Pages fill from left to right, and then downwards.
    b"\xa1\xc8"  # The picture is upright with the module's pins at the top.
    b"\xda\x12"  # The rows of a 128 x 64 panel alternate between its sides.
    b"\xd9\xf1\xdb\x30"  # These pre-charge and deselect levels suit the built-in supply.
    b"\x8d\x14"  # The charge pump goes on.
)
_ON = const(b"\xaf")
_OFF = const(b"\xae\x8d\x10")
_PICTURE_FORMAT = f"{SCREEN_BYTES}s"
# This is sent before each picture, so that a lost byte shifts only one of them.
_WHOLE_SCREEN = bytes((0x21, 0, SCREEN_COLUMNS - 1, 0x22, 0, SCREEN_PAGES - 1))


class Oled:
    """An SSD1306 on SPI. DMA sends each picture from a copy, in about a millisecond."""

    def __init__(self) -> None:
        from pitlight.board import start_up

        self._picture = bytearray(SCREEN_BYTES)
        self._select = Pin(full.DISPLAY_SELECT_PIN, Pin.OUT, value=1)
        self._data_mode = Pin(full.DISPLAY_DATA_MODE_PIN, Pin.OUT, value=0)
        registers = _SPI0 + _SPI_SPACING * full.DISPLAY_SPI
        self._status = registers + _SPI_STATUS
        self._stream, self._spi = start_up.display_output(registers + _SPI_DATA, SCREEN_BYTES)
        self._command(_SET_UP)
        self.draw(self._picture)  # Its memory wakes full of noise.
        self._command(_ON)

    def draw(self, screen: bytearray) -> bool:
        if self._busy():
            return False
        pack_into(_PICTURE_FORMAT, self._picture, 0, screen)  # This copy allocates no slice.
        self._command(_WHOLE_SCREEN)
        self._data_mode.on()
        self._stream.send(self._picture)
        return True

    def close(self) -> None:
        self._command(_OFF)
        self._select.on()
        self._stream.close()

    def _busy(self) -> bool:
        return bool(self._stream.channels[0].active() or mem32[self._status] & _SPI_BUSY)

    def _command(self, command: bytes) -> None:
        while self._busy():
            pass
        self._select.on()  # This brings its bit counter back in step.
        self._data_mode.off()
        self._select.off()
        self._spi.write(command)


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
        Pin(PIEZO_PIN, Pin.OUT, value=0)  # A stopped PWM keeps whichever level it had.


class Controls:
    """PIO counts the knob's edges, so a busy loop loses no click."""

    def __init__(self) -> None:
        from pitlight.board import start_up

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
