"""The processor's speed. It is set first, so that the rest of power-on has the good of it."""

import time

import machine

from pitlight.viper import const

# The RP2040 is rated for 200 MHz once its core regulator gives 1.15 V.
_CPU_HERTZ = const(200_000_000)
_REGULATOR = const(0x40064000)
_VOLTAGE_FIELD = const(0xF0)
_1_15_VOLTS = const(0xC0)


def set_clock() -> None:
    if machine.freq() != _CPU_HERTZ:
        machine.mem32[_REGULATOR] = machine.mem32[_REGULATOR] & ~_VOLTAGE_FIELD | _1_15_VOLTS
        time.sleep_ms(1)
        machine.freq(_CPU_HERTZ)
