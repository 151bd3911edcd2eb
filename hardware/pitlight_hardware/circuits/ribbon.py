"""The pins of the ribbon cables.

Rows and columns have their supplies on the same pins, so a cable in the wrong header never puts a
supply on a signal. A plug pressed on backwards swaps pin n with pin 11 - n: 5 V then meets only
the LEDs' data, and no supply meets another. Ground lies between that data and the sensors' lines.
"""

from collections.abc import Sequence

from pitlight_hardware.circuits.netlist import GROUND, LED_SUPPLY, SENSOR_SUPPLY


def header_nets(lines: Sequence[str], led_data: str | None) -> dict[str, str | None]:
    """A header carries a tile's row enables with LED data, or its sensor columns alone."""
    nets = (LED_SUPPLY, *lines, SENSOR_SUPPLY, GROUND, led_data)
    return {str(number): net for number, net in enumerate(nets, 1)}
