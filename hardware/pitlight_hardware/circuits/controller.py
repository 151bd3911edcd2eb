"""The controller: a Pico, the supplies, the row and column drivers, and the controls."""

from functools import cache

from pitlight.board import full
from pitlight.board.full import TILE_SIDE
from pitlight.grid import SIDE
from pitlight_hardware.circuits import parts
from pitlight_hardware.circuits.netlist import GROUND, LED_SUPPLY, SENSOR_SUPPLY, Netlist
from pitlight_hardware.circuits.ribbon import header_nets
from pitlight_hardware.circuits.sheet import OPEN, Sheet
from pitlight_hardware.mounting import TILES_A_SIDE

USB_SUPPLY = "VBUS"
FUSED_SUPPLY = "VBUS_FUSED"
DISPLAY_SUPPLY = "+3V3"  # the Pico's own, which keeps the display's charge pump off the sensors

_SELECTS = ("MUX_S0", "MUX_S1", "MUX_S2")
_BUTTONS = ("GO", "BACK", "HINT")
_REGISTER_OUTPUTS = 8
_MULTIPLEXER_INPUTS = 8

_GPIO_NETS: dict[int, str | None] = {
    full.ROW_DATA_PIN: "ROW_DATA0",
    full.ROW_CLOCK_PIN: "ROW_CLOCK",
    full.ROW_LATCH_PIN: "ROW_LATCH",
    full.ROW_DISABLE_PIN: "ROW_OFF",
    **dict(zip(full.MUX_SELECT_PINS, _SELECTS, strict=True)),
    **{pin: f"SENSE{index}" for index, pin in enumerate(full.MUX_OUTPUT_PINS)},
    **{pin: f"LED{index}_3V" for index, pin in enumerate(full.LED_PINS)},
    full.DISPLAY_CLOCK_PIN: "OLED_SCK",
    full.DISPLAY_DATA_PIN: "OLED_MOSI",
    full.DISPLAY_UNUSED_MISO_PIN: OPEN,
    full.DISPLAY_SELECT_PIN: "OLED_CS",
    full.DISPLAY_DATA_MODE_PIN: "OLED_DC",
    full.DISPLAY_RESET_PIN: "OLED_RES",
    **dict(zip(full.BUTTON_PINS, (*_BUTTONS, "KNOB_PUSH"), strict=True)),
    **dict(zip(full.KNOB_PINS, ("KNOB_A", "KNOB_B"), strict=True)),
    full.PIEZO_PIN: "TONE",
}


def _pico(sheet: Sheet) -> None:
    sheet.block = "Pico and controls: USB is the only source of power; the Pico pulls switches up"
    supplies = {"VBUS": USB_SUPPLY, "3V3": DISPLAY_SUPPLY, "ADC_VREF": SENSOR_SUPPLY}
    grounds = {"GND": GROUND, "AGND": GROUND}
    unused = dict.fromkeys(("VSYS", "3V3_EN", "RUN"), OPEN)
    gpios = {f"GP{pin}": net for pin, net in _GPIO_NETS.items()}
    sheet.add("A1", parts.PICO, {**supplies, **grounds, **unused, **gpios}, "PICO")


def _supplies(sheet: Sheet) -> None:
    sheet.block = "Fuse and soft start"
    sheet.powered(GROUND, LED_SUPPLY)
    sheet.between("F1", parts.FUSE, USB_SUPPLY, FUSED_SUPPLY)
    sheet.add("Q1", parts.P_MOSFET, {"S": FUSED_SUPPLY, "G": "GATE", "D": LED_SUPPLY})
    # C1 holds the switch off while the plug goes in; then R1 and C2 set how fast the rail rises.
    sheet.between("C1", parts.C_1U, FUSED_SUPPLY, "GATE")
    sheet.between("C2", parts.C_47N, LED_SUPPLY, "GATE")
    sheet.between("R1", parts.R_100K, "GATE")

    sheet.block = "Sensor supply, which is also the ADC's reference"
    nets = {"VIN": LED_SUPPLY, "EN": LED_SUPPLY, "GND": GROUND, "VOUT": SENSOR_SUPPLY}
    sheet.add("U1", parts.REGULATOR, nets)
    sheet.between("C3", parts.C_10U, LED_SUPPLY)
    sheet.between("C4", parts.C_10U, SENSOR_SUPPLY)


def _rows(sheet: Sheet) -> None:
    sheet.block = "Row enables: off until the firmware pulls ROW_OFF low"
    for chip in range(TILES_A_SIDE):
        nets: dict[str, str | None] = {
            "VCC": SENSOR_SUPPLY,
            "GND": GROUND,
            "nMR": SENSOR_SUPPLY,
            "nOE": "ROW_OFF",
            "SHCP": "ROW_CLOCK",
            "STCP": "ROW_LATCH",
            "DS": f"ROW_DATA{chip}",
            "Q7S": f"ROW_DATA{chip + 1}" if chip + 1 < TILES_A_SIDE else OPEN,
        }
        for output in range(_REGISTER_OUTPUTS):
            row = chip * _REGISTER_OUTPUTS + output
            nets[f"Q{output}"] = f"ROW{row}" if row < SIDE else OPEN
        sheet.add(f"U{10 + chip}", parts.SHIFT_REGISTER, nets)
        sheet.between(f"C{10 + chip}", parts.C_100N, SENSOR_SUPPLY)
    sheet.between("R2", parts.R_10K, SENSOR_SUPPLY, "ROW_OFF")
    for row in range(SIDE):
        sheet.between(f"R{100 + row}", parts.R_10K, f"ROW{row}")


def _columns(sheet: Sheet) -> None:
    sheet.block = "Sensor columns: pulled down, so that a dead sensor reads zero"
    for chip in range(TILES_A_SIDE):
        nets = {"VCC": SENSOR_SUPPLY, "Z": f"SENSE{chip}"}
        nets |= dict.fromkeys(("GND", "VEE", "nE"), GROUND)
        nets |= {f"S{bit}": net for bit, net in enumerate(_SELECTS)}
        for line in range(_MULTIPLEXER_INPUTS):
            nets[f"Y{line}"] = f"COL{chip * TILE_SIDE + line}" if line < TILE_SIDE else GROUND
        sheet.add(f"U{20 + chip}", parts.MULTIPLEXER, nets)
        sheet.between(f"C{20 + chip}", parts.C_100N, SENSOR_SUPPLY)
    for column in range(SIDE):
        sheet.between(f"R{200 + column}", parts.R_10K, f"COL{column}")


def _led_drivers(sheet: Sheet) -> None:
    sheet.block = "LED data: 3.3 V to 5 V, low until the firmware runs"
    for chain in range(TILES_A_SIDE):
        low, high = f"LED{chain}_3V", f"LED{chain}_5V"
        nets = {"VCC": LED_SUPPLY, "GND": GROUND, "A": low, "Y": high}
        sheet.add(f"U{30 + chain}", parts.LEVEL_SHIFTER, nets)
        sheet.between(f"C{30 + chain}", parts.C_100N, LED_SUPPLY)
        sheet.between(f"R{30 + chain}", parts.R_10K, low)
        sheet.between(f"R{40 + chain}", parts.R_330, high, f"LED{chain}")


def _headers(sheet: Sheet) -> None:
    sheet.block = "Ribbon headers"
    for name, prefix, first in (("ROWS", "ROW", 1), ("COLUMNS", "COL", 4)):
        for index in range(TILES_A_SIDE):
            lines = [f"{prefix}{index * TILE_SIDE + line}" for line in range(TILE_SIDE)]
            nets = header_nets(lines, f"LED{index}" if name == "ROWS" else OPEN)
            sheet.add(f"J{first + index}", parts.RIBBON_HEADER, nets, f"{name} {index + 1}")


def _controls(sheet: Sheet) -> None:
    display = {"GND": GROUND, "VCC": DISPLAY_SUPPLY, "SCK": "OLED_SCK", "MOSI": "OLED_MOSI"}
    display |= {"nRES": "OLED_RES", "DC": "OLED_DC", "nCS": "OLED_CS"}
    sheet.add("DS1", parts.DISPLAY, display, "DISPLAY")
    sheet.between("C5", parts.C_1U, DISPLAY_SUPPLY)
    knob = {"A": "KNOB_A", "B": "KNOB_B", "S1": "KNOB_PUSH"}
    sheet.add("SW4", parts.KNOB, knob | dict.fromkeys(("C", "S2", "CASE"), GROUND), "KNOB")
    for number, name in enumerate(_BUTTONS, 1):
        sheet.between(f"SW{number}", parts.BUTTON, name, label=name)
    sheet.between("R3", parts.R_330, "TONE", "PIEZO")
    sheet.between("BZ1", parts.PIEZO, "PIEZO", label="PIEZO")


@cache
def controller_circuit() -> Netlist:
    sheet = Sheet("controller")
    for block in (_pico, _controls, _supplies, _rows, _columns, _led_drivers, _headers):
        block(sheet)
    return sheet.finish()
