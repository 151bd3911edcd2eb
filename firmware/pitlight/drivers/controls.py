"""The buttons and the knob. PIO counts the knob's edges, so a busy loop loses no click."""

from array import array

from machine import Pin, mem32
from rp2 import StateMachine

from pitlight.boards.full import BUTTON_PINS, KNOB_PINS
from pitlight.drivers import pio, stream
from pitlight.viper import const

_GPIO_INPUTS = 0xD0000004
_FIRST_BUTTON = BUTTON_PINS[0]
_KNOB_HERTZ = const(100_000)
_EDGES_IN_A_LIFETIME = const(0x3FFFFFFF)


class Controls:
    def __init__(self) -> None:
        self._edges = array("H", (0, 0))  # the program's x and y
        self._reported = 0
        for number in BUTTON_PINS + KNOB_PINS:
            Pin(number, Pin.IN, Pin.PULL_UP)
        self._channel = stream.claim(self)
        self._machine = StateMachine(stream.KNOB_MACHINE)
        self._machine.init(
            pio.knob_program(),
            freq=_KNOB_HERTZ,
            in_base=Pin(KNOB_PINS[0]),
            jmp_pin=Pin(KNOB_PINS[1]),
        )
        stream.drain(self._channel, stream.KNOB_MACHINE, self._edges, _EDGES_IN_A_LIFETIME)
        self._machine.active(1)

    def buttons(self) -> int:
        levels: int = mem32[_GPIO_INPUTS]
        return ~levels >> _FIRST_BUTTON & 0xF

    def knob_clicks(self) -> int:
        clicks: int = (self._edges[1] - self._edges[0] - self._reported) & 0xFFFF
        self._reported = (self._reported + clicks) & 0xFFFF
        return clicks if clicks < 0x8000 else clicks - 0x10000

    def close(self) -> None:
        self._machine.active(0)
        stream.release(self._channel)
