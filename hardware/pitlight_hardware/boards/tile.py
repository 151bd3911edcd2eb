"""The tile's layout: one pattern for each cell, columns on top, rows underneath."""

from itertools import pairwise, product

from pitlight.board.full import TILE_SIDE
from pitlight_hardware import mounting
from pitlight_hardware.boards.layout import BOTTOM, TOP, Layout, Place, Text, Track, Via
from pitlight_hardware.circuits.netlist import GROUND, LED_SUPPLY, SENSOR_SUPPLY
from pitlight_hardware.circuits.tile import cell_number, chain_order, tile_circuit
from pitlight_hardware.dimensions import LED_OFFSET_MM, PITCH_MM
from pitlight_hardware.mounting import Point

_LED_RAIL_MM = 1.0
_BUS_MM = 2.0
_SENSOR_RAIL_MM = 0.4  # It passes between a header's pins, and feeds one sensor at a time.
_SIGNAL_MM = 0.2
_STUB_MM = 0.3

# These are measured from a sensor.
_SENSOR_RAIL_X, _COLUMN_X, _ROW_Y = -3.0, 2.4, 3.0
# From an LED that passes its data towards the near edge. The others are turned half round.
_LED_RAIL_X = -2.9
_DATA_IN, _DATA_OUT = (-0.45, -0.45), (0.45, 0.45)
_BUS_Y_MM = {LED_SUPPLY: (38.4, 74.4), SENSOR_SUPPLY: (41.4, 77.4)}
_LAST = TILE_SIDE - 1


def _by_sensor(column: int, row: int, *offsets: Point) -> tuple[Point, ...]:
    x, y = (column + 0.5) * PITCH_MM, (row + 0.5) * PITCH_MM
    return tuple((round(x + dx, 4), round(y + dy, 4)) for dx, dy in offsets)


def _by_led(column: int, row: int, *offsets: Point) -> tuple[Point, ...]:
    sign, (x, y) = (-1 if column % 2 else 1), LED_OFFSET_MM
    return _by_sensor(column, row, *((x + sign * dx, y + sign * dy) for dx, dy in offsets))


def _to_via(layout: Layout, net: str, width_mm: float, points: tuple[Point, ...]) -> None:
    layout.tracks.append(Track(net, TOP, width_mm, points))
    layout.vias.append(Via(net, points[-1]))


def _sensor(layout: Layout, column: int, row: int) -> None:
    number = cell_number(column, row)
    sensor, capacitor = _by_sensor(column, row, (0, 0), (-1.8, 0))
    layout.places[f"U{number}"] = Place(sensor)
    layout.places[f"C{100 + number}"] = Place(capacitor, 270)
    for net, offsets in (
        (SENSOR_SUPPLY, ((_SENSOR_RAIL_X, -0.65), (-1.8, -0.65), (-0.25, -0.65))),
        (f"COL{column}", ((0.25, -0.7), (_COLUMN_X, -0.7))),
    ):
        layout.tracks.append(Track(net, TOP, _SIGNAL_MM, _by_sensor(column, row, *offsets)))
    to_ground = ((-0.25, 0), (-0.25, 0.65), (-1.8, 0.65), (-1.8, 1.8))
    _to_via(layout, GROUND, _SIGNAL_MM, _by_sensor(column, row, *to_ground))
    to_row = ((0.25, 0.7), (0.25, _ROW_Y - 0.35), (0.6, _ROW_Y))
    _to_via(layout, f"ROW{row}", _SIGNAL_MM, _by_sensor(column, row, *to_row))


def _led(layout: Layout, column: int, row: int) -> None:
    number, turn = cell_number(column, row), 180 * (column % 2)
    led, capacitor = _by_led(column, row, (0, 0), (-1.7, 0))
    layout.places[f"D{number}"] = Place(led, turn)
    layout.places[f"C{200 + number}"] = Place(capacitor, turn + 90)
    supply = _by_led(column, row, (_LED_RAIL_X, 0.45), (-1.7, 0.45), (-0.45, 0.45))
    layout.tracks.append(Track(LED_SUPPLY, TOP, _STUB_MM, supply))
    _to_via(layout, GROUND, _STUB_MM, _by_led(column, row, (-1.7, -0.48), (-1.7, -1.5)))
    _to_via(layout, GROUND, _STUB_MM, _by_led(column, row, (0.45, -0.45), (1.5, -0.45)))


def _led_data(layout: Layout) -> None:
    for index, (sender, receiver) in enumerate(pairwise(chain_order()), 1):
        if sender[0] == receiver[0]:
            points = _by_led(*sender, _DATA_OUT, (0.45, 2.1), (-0.45, 3.0))
        else:  # Go round the ends of the next column's rails.
            beyond = 2.1 if sender[1] else 9.5
            points = _by_led(*sender, _DATA_OUT, (0.45, beyond))
            points += _by_led(*receiver, (-0.45, -beyond))
        points += _by_led(*receiver, _DATA_IN)
        layout.tracks.append(Track(f"LED{index}", TOP, _SIGNAL_MM, points))


def _rails(layout: Layout) -> None:
    rail_x: dict[str, list[float]] = {LED_SUPPLY: [], SENSOR_SUPPLY: []}
    for line in range(TILE_SIDE):
        for net, width_mm, by_part, offset in (
            (f"COL{line}", _SIGNAL_MM, _by_sensor, (_COLUMN_X, -0.7)),
            (SENSOR_SUPPLY, _SENSOR_RAIL_MM, _by_sensor, (_SENSOR_RAIL_X, -0.65)),
            (LED_SUPPLY, _LED_RAIL_MM, _by_led, (_LED_RAIL_X, 0.45)),
        ):
            ends = by_part(line, 0, offset) + by_part(line, _LAST, offset)
            layout.tracks.append(Track(net, TOP, width_mm, ends))
            if net in rail_x:
                rail_x[net].append(ends[0][0])
        ends = _by_sensor(0, line, (0.6, _ROW_Y)) + _by_sensor(_LAST, line, (0.6, _ROW_Y))
        layout.tracks.append(Track(f"ROW{line}", BOTTOM, _SIGNAL_MM, ends))
    for net, lines_y in _BUS_Y_MM.items():
        for y in lines_y:
            crossings = tuple((x, y) for x in rail_x[net])
            layout.tracks.append(Track(net, BOTTOM, _BUS_MM, crossings))
            layout.vias += [Via(net, at_mm) for at_mm in crossings]


def _headers(layout: Layout) -> None:
    for name, plug in mounting.TILE_PLUGS.items():
        (x, y), across = plug.centre_mm, name in ("LEFT", "RIGHT")
        reference = layout.netlist.labelled(name).reference
        layout.places[reference] = Place((x, y), 0 if across else 90, BOTTOM)
        words = f"{name}: {'ROWS' if across else 'COLUMNS'}"
        layout.texts.append(Text(words, (x, y + (13.5 if across else 8)), BOTTOM))


def _markings(layout: Layout) -> None:
    for column, row in product(range(TILE_SIDE), repeat=2):  # The labels are Check board's names.
        number = cell_number(column, row)
        (sensor_mm,), (led_mm,) = _by_sensor(column, row, (0, 4.4)), _by_led(column, row, (0, 0))
        layout.texts.append(Text(f"U{number}", sensor_mm, height_mm=1))
        layout.texts.append(Text(f"D{number}", (led_mm[0] - 0.4, led_mm[1] - 2.6), height_mm=1))
    layout.texts += [
        Text("^ FAR ^", (54, 6), height_mm=2),
        Text("PITLIGHT TILE 1", (55, 38.5), height_mm=2),
        Text("HEADERS GO UNDERNEATH", (55, 75)),
        Text("^ FAR ^", (57, 8), BOTTOM, 3),
        Text("PITLIGHT TILE 1", (57, 53), BOTTOM, 3),
        Text("HEADERS ON THIS SIDE", (57, 59), BOTTOM, 2),
        Text("NOTCH AS DRAWN", (57, 63), BOTTOM, 2),
    ]


def tile_layout() -> Layout:
    layout = Layout(
        tile_circuit(), mounting.TILE_CORNER_MM, mounting.TILE_SIZE_MM, mounting.TILE_HOLES_MM, 0.6
    )
    layout.left_to_pour = (GROUND,)
    for column, row in product(range(TILE_SIDE), repeat=2):
        _sensor(layout, column, row)
        _led(layout, column, row)
    for step in (_led_data, _rails, _headers, _markings):
        step(layout)
    return layout
