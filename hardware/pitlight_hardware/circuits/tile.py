"""The tile: 6 x 6 cells. Rows share an enable, columns share an output, and the LEDs snake."""

from functools import cache

from pitlight.board.full import TILE_SIDE, led_cell
from pitlight.grid import SIDE
from pitlight_hardware.circuits import parts
from pitlight_hardware.circuits.netlist import GROUND, LED_SUPPLY, SENSOR_SUPPLY, Netlist
from pitlight_hardware.circuits.ribbon import header_nets
from pitlight_hardware.circuits.sheet import OPEN, Sheet

TILE_CELLS = TILE_SIDE * TILE_SIDE


def cell_number(column: int, row: int) -> int:
    """Numbers a cell's parts, so that U23 is the sensor of row 2, column 3."""
    return 10 * (row + 1) + column + 1


def chain_order() -> list[tuple[int, int]]:
    """Lists the column and row of each LED, from the first in the chain."""
    cells = (led_cell(0, index) for index in range(TILE_CELLS))
    return [(cell % SIDE, cell // SIDE) for cell in cells]


@cache
def tile_circuit() -> Netlist:
    sheet = Sheet("tile")
    rows = [f"ROW{row}" for row in range(TILE_SIDE)]
    columns = [f"COL{column}" for column in range(TILE_SIDE)]
    data = ["LED_IN", *(f"LED{index}" for index in range(1, TILE_CELLS)), "LED_OUT"]

    sheet.block = "Ribbon headers"
    sheet.powered(GROUND, LED_SUPPLY, SENSOR_SUPPLY)
    sheet.add("J1", parts.RIBBON_HEADER, header_nets(rows, data[0]), "LEFT")
    sheet.add("J2", parts.RIBBON_HEADER, header_nets(rows, data[-1]), "RIGHT")
    sheet.add("J3", parts.RIBBON_HEADER, header_nets(columns, OPEN), "FAR")
    sheet.add("J4", parts.RIBBON_HEADER, header_nets(columns, OPEN), "NEAR")

    sheet.block = "Sensors, as they lie on the board"
    for row in range(TILE_SIDE):
        for column in range(TILE_SIDE):
            number = cell_number(column, row)
            supplies = {"VCC": SENSOR_SUPPLY, "GND": GROUND, "PAD": GROUND}
            sheet.add(
                f"U{number}", parts.SENSOR, {**supplies, "EN": rows[row], "OUT": columns[column]}
            )
            sheet.between(f"C{100 + number}", parts.C_100N_SMALL, SENSOR_SUPPLY)

    sheet.block = "LEDs, as they lie on the board"
    for index, (column, row) in sorted(enumerate(chain_order()), key=lambda led: led[1][::-1]):
        number = cell_number(column, row)
        nets = {"VDD": LED_SUPPLY, "GND": GROUND, "DIN": data[index], "DOUT": data[index + 1]}
        sheet.add(f"D{number}", parts.LED, nets)
        sheet.between(f"C{200 + number}", parts.C_100N_SMALL, LED_SUPPLY)
    return sheet.finish()
