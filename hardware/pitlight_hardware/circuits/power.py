"""What the board draws from USB, and what is left of the voltage at the farthest LED."""

from itertools import product

import numpy as np

from pitlight.grid import CELLS, SIDE
from pitlight_hardware.circuits.controller import controller_circuit
from pitlight_hardware.circuits.netlist import LED_SUPPLY, SENSOR_SUPPLY
from pitlight_hardware.circuits.tile import tile_circuit
from pitlight_hardware.dimensions import ADC_REFERENCE_V, SENSOR_MV_PER_MT
from pitlight_hardware.mounting import CABLES, TILES, TILES_A_SIDE

PORT_MA = 500
PORT_HIGHEST_V = 5.25
PORT_LOWEST_V = 4.5  # 4.75 V at the port, less the 0.25 V that USB lets its cable drop

# These figures are the parts' own.
LED_CHANNEL_MA, LED_CHANNEL_MOST_MA = 5, 6.3
LED_IDLE_MA = 0.5  # typical; no maximum is given
LED_LOWEST_V = 3.7
SENSOR_TYPICAL_MA, SENSOR_MOST_MA = 2.6, 5.0
SWITCH_OHMS = 0.085
SWITCH_LOWEST_THRESHOLD_V = 0.5
RIBBON_OHMS_PER_M = 0.213  # 28 AWG

# These figures are allowances.
REGULATOR_MOST_W = 0.4  # a SOT-23-5 on two layers, in a closed case
_PICO_MA = 45  # at 200 MHz
_DISPLAY_AND_PIEZO_MA = 25
_LOGIC_MA = 2
_FUSE_OHMS = 0.4  # after it has tripped once
_CONTACT_OHMS = 0.02
_CONTROLLER_COPPER_OHMS = {"supply": 0.13, "ground": 0.006}  # from the Pico to any header
_TILE_COPPER_OHMS = {"supply": 0.035, "ground": 0.006}  # from any header or LED to the middle


def sensor_supply_ma(sensor_ma: float = SENSOR_MOST_MA) -> float:
    """One row is awake at a time, and holds each column and its own enable against a resistor."""
    pull_ma = 1000 * ADC_REFERENCE_V / controller_circuit()["R200"].kind.amount
    return SIDE * (sensor_ma + pull_ma) + 2 * pull_ma


def dark_loads_ma(sensor_ma: float = SENSOR_MOST_MA) -> dict[str, float]:
    return {
        "LEDs, dark": CELLS * LED_IDLE_MA,
        "one row of sensors, and the pull-downs": sensor_supply_ma(sensor_ma),
        "Pico": _PICO_MA,
        "display and piezo": _DISPLAY_AND_PIEZO_MA,
        "logic": _LOGIC_MA,
    }


def light_allowance_ma() -> float:
    """Returns what the port has left for light while every sensor draws its maximum."""
    return PORT_MA - sum(dark_loads_ma().values())


def frame_ma(frame: bytes | bytearray) -> float:
    """Returns all that the board can draw while it shows this frame."""
    return sum(dark_loads_ma().values()) + sum(frame) * LED_CHANNEL_MA / 255


def fullest_ma(budget_ma: float, channel_ma: float, sensor_ma: float) -> float:
    """Returns all that the board draws at the limiter's budget, which counts typical LEDs."""
    return sum(dark_loads_ma(sensor_ma).values()) + budget_ma * channel_ma / LED_CHANNEL_MA


def _mesh_ohms(conductor: str) -> np.ndarray:
    """Returns the volts lost on the way to each tile, for an amp drawn by each tile."""
    tiles = list(product(range(TILES_A_SIDE), repeat=2))
    siemens = np.zeros((TILES, TILES))
    for cable in CABLES:
        ends = [tiles.index(end.tile) for end in (cable.start, cable.end) if end.tile]
        ohms = cable.length_mm / 1000 * RIBBON_OHMS_PER_M + 2 * _CONTACT_OHMS
        ohms += len(ends) * _TILE_COPPER_OHMS[conductor]
        for first, second in product(ends, repeat=2):
            siemens[first, second] += (1 if first == second else -1) / ohms
    return np.asarray(np.linalg.inv(siemens) + _CONTROLLER_COPPER_OHMS[conductor])


def _worst_loss_v(conductor: str, spread_ma: float) -> float:
    """All tiles share `spread_ma`, and all the light is in the worst corner of one."""
    mesh = _mesh_ohms(conductor)
    light_ohms = mesh.diagonal() + _TILE_COPPER_OHMS[conductor]
    return float(max(mesh.mean(axis=1) * spread_ma + light_ohms * light_allowance_ma())) / 1000


def farthest_led_v() -> float:
    switched_ma = PORT_MA - _PICO_MA - _DISPLAY_AND_PIEZO_MA
    inlet_v = switched_ma / 1000 * (_FUSE_OHMS + SWITCH_OHMS + 2 * _CONTACT_OHMS)
    dark_ma = switched_ma - light_allowance_ma()
    wiring_v = _worst_loss_v("supply", dark_ma) + _worst_loss_v("ground", dark_ma)
    return PORT_LOWEST_V - inlet_v - wiring_v


def light_error_mt() -> float:
    """The LEDs' current lifts a tile's ground, and a sensor's output follows it by half."""
    return 1000 * _worst_loss_v("ground", 0) / 2 / SENSOR_MV_PER_MT


def regulator_heat_w() -> float:
    return (PORT_HIGHEST_V - ADC_REFERENCE_V) * sensor_supply_ma() / 1000


def switched_farads() -> float:
    """Adds up all that charges through the soft start, the regulator's load included."""
    parts = controller_circuit().components + tile_circuit().components * TILES
    return sum(
        part.kind.amount
        for part in parts
        if part.reference.startswith("C") and {*part.nets.values()} & {LED_SUPPLY, SENSOR_SUPPLY}
    )


def inrush_ma() -> float:
    """R1's current flows in C2, which so sets how fast the rail rises."""
    controller = controller_circuit()
    gate_v = PORT_HIGHEST_V - SWITCH_LOWEST_THRESHOLD_V
    volts_per_second = gate_v / controller["R1"].kind.amount / controller["C2"].kind.amount
    return 1000 * switched_farads() * volts_per_second
