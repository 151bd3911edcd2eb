"""The SSD1306 display on SPI. DMA sends each picture from a copy, in about a millisecond."""

from struct import pack_into
from time import sleep_us

from machine import SPI, Pin, mem32

from pitlight.boards import full
from pitlight.drivers import stream
from pitlight.ports import SCREEN_BYTES, SCREEN_COLUMNS, SCREEN_PAGES
from pitlight.viper import const

_SPI_HERTZ = const(8_000_000)  # the SSD1306 takes at most 10 MHz
_SPI_BASE = 0x4003C000 + 0x4000 * full.DISPLAY_SPI
_SPI_DATA = _SPI_BASE + 0x08
_SPI_STATUS = _SPI_BASE + 0x0C
_SPI_BUSY = const(0x10)
_SPI_REQUEST = 16 + 2 * full.DISPLAY_SPI
_RESET_US = const(10)
_PICTURE_FORMAT = f"{SCREEN_BYTES}s"

_SET_UP = (
    b"\x20\x00"  # pages fill from left to right, then downwards
    b"\xa1\xc8"  # upright with the module's pins at the top
    b"\xda\x12"  # the rows of a 128 x 64 panel alternate between its sides
    b"\xd9\xf1\xdb\x30"  # pre-charge and deselect level for the built-in supply
    b"\x8d\x14"  # charge pump on
)
# This is sent before each picture, so that a lost byte shifts only one of them.
_WHOLE_SCREEN = bytes((0x21, 0, SCREEN_COLUMNS - 1, 0x22, 0, SCREEN_PAGES - 1))
_ON = b"\xaf"
_OFF = b"\xae\x8d\x10"


class Oled:
    def __init__(self) -> None:
        self._picture = bytearray(SCREEN_BYTES)
        self._select = Pin(full.DISPLAY_SELECT_PIN, Pin.OUT, value=1)
        self._data_mode = Pin(full.DISPLAY_DATA_MODE_PIN, Pin.OUT, value=0)
        reset = Pin(full.DISPLAY_RESET_PIN, Pin.OUT, value=0)
        self._channel = stream.claim(self)
        self._spi = SPI(
            full.DISPLAY_SPI,
            _SPI_HERTZ,
            sck=Pin(full.DISPLAY_CLOCK_PIN),
            mosi=Pin(full.DISPLAY_DATA_PIN),
            miso=Pin(full.DISPLAY_UNUSED_MISO_PIN),
        )
        control = self._channel.pack_ctrl(size=stream.BYTES, inc_write=False, treq_sel=_SPI_REQUEST)
        self._channel.config(write=_SPI_DATA, count=SCREEN_BYTES, ctrl=control)
        sleep_us(_RESET_US)
        reset.on()
        sleep_us(_RESET_US)
        self._command(_SET_UP)
        self.draw(self._picture)  # its memory wakes full of noise
        self._command(_ON)

    def draw(self, screen: bytearray) -> bool:
        if self._busy():
            return False
        pack_into(_PICTURE_FORMAT, self._picture, 0, screen)  # a copy that allocates no slice
        self._command(_WHOLE_SCREEN)
        self._data_mode.on()
        self._channel.read = self._picture
        self._channel.active(True)
        return True

    def close(self) -> None:
        self._command(_OFF)
        self._select.on()
        stream.release(self._channel)

    def _busy(self) -> bool:
        return bool(self._channel.active() or mem32[_SPI_STATUS] & _SPI_BUSY)

    def _command(self, command: bytes) -> None:
        while self._busy():
            pass
        self._select.on()  # brings its bit counter back in step
        self._data_mode.off()
        self._select.off()
        self._spi.write(command)
