"""How long a column needs before the ADC may read it."""

from math import log

from pitlight.grid import SIDE
from pitlight_hardware.circuits.controller import controller_circuit
from pitlight_hardware.dimensions import ADC_REFERENCE_V, SENSOR_MV_PER_MT, SENSOR_RANGE_MT
from pitlight_hardware.mounting import LONG_CABLE_MM, SHORT_CABLE_MM, TILES_A_SIDE

ONE_CODE_V = ADC_REFERENCE_V / 4096
WIDEST_STEP_V = 2 * SENSOR_RANGE_MT * SENSOR_MV_PER_MT / 1000

SENSOR_READY_US = 45  # TI's maximum
SENSOR_MOST_LOAD_FARADS = 1e-9

# Allowances. TI gives the output 1.27 ohms at DC and nothing for fast edges; an amplifier that is
# rated for 1 mA is taken to be no better than 1 kilohm there.
SENSOR_OUTPUT_OHMS = 1000
MULTIPLEXER_OHMS = 300
MULTIPLEXER_DELAY_US = 0.1
ADC_SIDE_FARADS = 45e-12  # the multiplexer's common pin, its track, the socket and the ADC
_SENSOR_FARADS = 5e-12
_TILE_TRACK_FARADS = 15e-12
_CONTROLLER_FARADS = 10e-12
_RIBBON_FARADS_PER_MM = 0.05e-12


def column_farads() -> float:
    ribbon_mm = LONG_CABLE_MM + (TILES_A_SIDE - 1) * SHORT_CABLE_MM
    boards = TILES_A_SIDE * _TILE_TRACK_FARADS + _CONTROLLER_FARADS
    return SIDE * _SENSOR_FARADS + boards + ribbon_mm * _RIBBON_FARADS_PER_MM


def column_settle_us() -> float:
    """Times a column's swing across the whole range, until it is within one code.

    The ADC's side shares its charge with the column, and the sensor then makes that good.
    """
    farads = column_farads() + ADC_SIDE_FARADS
    sharing = MULTIPLEXER_OHMS * ADC_SIDE_FARADS * log(WIDEST_STEP_V / ONE_CODE_V)
    kick_v = WIDEST_STEP_V * ADC_SIDE_FARADS / farads
    recovery = SENSOR_OUTPUT_OHMS * farads * log(kick_v / ONE_CODE_V)
    return MULTIPLEXER_DELAY_US + 1e6 * (sharing + recovery)


def dead_column_us() -> float:
    """Times how long the pull-down takes to clear the last reading from a dead sensor."""
    seconds = controller_circuit()["R200"].kind.amount * (column_farads() + ADC_SIDE_FARADS)
    return 1e6 * seconds * log(ADC_REFERENCE_V / ONE_CODE_V)
