"""Sends the three LED chains by PIO and DMA.

A frame goes out from a copy in RAM with no help from the CPU, so a flash write cannot break it.
The chains go side by side and latch together, so the grid never shows parts of two frames.
"""

from array import array
from time import ticks_diff, ticks_us

from machine import Pin
from rp2 import StateMachine
from uctypes import addressof

from pitlight.boards.full import LED_PINS, LEDS_PER_CHAIN, led_cell
from pitlight.drivers import pio, stream
from pitlight.grid import CELLS
from pitlight.viper import const, micropython, ptr8, ptr16, ptr32

_CHAINS = len(LED_PINS)
# Each place along the chains has a word each for green, red and blue.
_WORDS_BYTES = 3 * 4 * LEDS_PER_CHAIN
_RESET_US = const(300)
_FRAME_US = LEDS_PER_CHAIN * 30 + _RESET_US  # 24 bits take 29.95 us


@micropython.viper
def _fill_spread(table: object) -> int:
    """For each byte, its bits three apart, with the most significant lowest: it goes first."""
    spread = ptr32(table)
    for byte in range(1, 256):
        spread[byte] = spread[byte >> 1] >> 3 | (byte & 1) << 21
    return 0


@micropython.viper
def _interleave(spread: int, word: int, offset: int, frame: int) -> int:
    """Takes addresses: with a fixed index, viper needs a third of the instructions."""
    end = word + int(_WORDS_BYTES)
    while word < end:
        a = frame + ptr16(offset)[0]
        b = frame + ptr16(offset)[1]
        c = frame + ptr16(offset)[2]
        green = ptr32(spread)[ptr8(c)[1]] << 1 | ptr32(spread)[ptr8(b)[1]]
        ptr32(word)[0] = green << 1 | ptr32(spread)[ptr8(a)[1]]
        red = ptr32(spread)[ptr8(c)[0]] << 1 | ptr32(spread)[ptr8(b)[0]]
        ptr32(word)[1] = red << 1 | ptr32(spread)[ptr8(a)[0]]
        blue = ptr32(spread)[ptr8(c)[2]] << 1 | ptr32(spread)[ptr8(b)[2]]
        ptr32(word)[2] = blue << 1 | ptr32(spread)[ptr8(a)[2]]
        word += 12
        offset += 6
    return 0


class Leds:
    def __init__(self) -> None:
        self._words = bytearray(_WORDS_BYTES)
        self._spread = bytearray(4 * 256)
        self._offsets = array("H", bytes(2 * CELLS))
        self._addresses = addressof(self._spread), addressof(self._words), addressof(self._offsets)
        _fill_spread(self._spread)
        for index in range(CELLS):
            self._offsets[index] = 3 * led_cell(index % _CHAINS, index // _CHAINS)
        self._channel = stream.claim(self)
        self._machine = StateMachine(stream.LED_MACHINE)
        self._machine.init(pio.led_program(), freq=pio.LED_HERTZ, out_base=Pin(LED_PINS[0]))
        self._machine.active(1)
        stream.feed(self._channel, stream.LED_MACHINE, _WORDS_BYTES // 4)
        self._sent_us = ticks_us()
        self._darken()  # a reset of the Pico alone leaves them lit

    def show(self, frame: bytearray) -> bool:
        if self._busy():
            return False
        spread, words, offsets = self._addresses
        _interleave(spread, words, offsets, addressof(frame))
        self._send()
        return True

    def close(self) -> None:
        # Ctrl-C may have come between starting a frame and noting the time.
        self._sent_us = ticks_us()
        self._darken()
        self._wait()
        self._machine.active(0)
        stream.release(self._channel)

    def _busy(self) -> bool:
        return 0 <= ticks_diff(ticks_us(), self._sent_us) < _FRAME_US

    def _send(self) -> None:
        self._channel.read = self._words
        self._channel.active(True)
        self._sent_us = ticks_us()

    def _wait(self) -> None:
        while self._busy():
            pass

    def _darken(self) -> None:
        self._wait()
        self._words[:] = bytes(_WORDS_BYTES)
        self._send()
