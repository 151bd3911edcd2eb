"""The controller's layout: a band of logic for each line of tiles, and controls to the right."""

from pitlight.board.full import TILE_SIDE
from pitlight_hardware import mounting
from pitlight_hardware.boards.layout import BOTTOM, TOP, Layout, Place, Text, Track
from pitlight_hardware.circuits.controller import FUSED_SUPPLY, controller_circuit
from pitlight_hardware.circuits.netlist import LED_SUPPLY, SENSOR_SUPPLY
from pitlight_hardware.mounting import Point

_TRUNK_MM = 2.0
_GRID_MM = 0.635  # half the pitch of the chips' pins
_TRUNK_EDGE_MM = 1.905
_SENSOR_TRUNK_X_MM = 26.67


def _on_grid(x: float, y: float) -> Point:
    return round(x / _GRID_MM) * _GRID_MM, round(y / _GRID_MM) * _GRID_MM


def _put(layout: Layout, reference: str, x: float, y: float, turn_degrees: int = 0) -> None:
    layout.places[reference] = Place(_on_grid(x, y), turn_degrees)


def _put_sot23(layout: Layout, reference: str, x: float, y: float) -> None:
    """Places the part a quarter step off the grid, so that each of its pins covers a node."""
    x, y = _on_grid(x, y)
    layout.places[reference] = Place((x, y + _GRID_MM / 4), 180)


def _name(layout: Layout, reference: str, dx: float, dy: float) -> None:
    x, y = layout.places[reference].at_mm
    layout.texts.append(Text(reference, (x + dx, y + dy), height_mm=1))


def _band(layout: Layout, band: int) -> None:
    y = mounting.CONTROLLER_PLUGS[f"ROWS {band + 1}"].centre_mm[1]
    for chip, x in ((10 + band, 20.32), (20 + band, 43.18)):
        _put(layout, f"U{chip}", x, y)
        _put(layout, f"C{chip}", x + 1.9, y - 7, 180)
        _name(layout, f"U{chip}", 0, 6.5)
    for line in range(TILE_SIDE):
        index, line_y = band * TILE_SIDE + line, y + 2.54 * (2.5 - line)
        _put(layout, f"R{100 + index}", 13.3, line_y)
        _put(layout, f"R{200 + index}", 36.8, line_y)
    _put_sot23(layout, f"U{30 + band}", 15.24, y + 13.3)
    _put(layout, f"C{30 + band}", 14.6, y + 16.5)
    _put(layout, f"R{30 + band}", 20.3, y + 13.3)
    _put(layout, f"R{40 + band}", 10.2, y + 12.1, 180)
    _name(layout, f"U{30 + band}", 0, -2.8)


def _supplies(layout: Layout) -> None:
    _put(layout, "F1", 96.5, 7, 90)
    _put_sot23(layout, "Q1", 91.4, 5.1)
    _put(layout, "C1", 91.4, 8.9, 180)
    _put(layout, "C2", 87, 5.1, 270)
    _put(layout, "R1", 87, 8.9, 180)
    _put_sot23(layout, "U1", 33, 7)
    _put(layout, "C3", 37.5, 7, 270)
    _put(layout, "C4", 29.2, 8.9, 270)
    _put(layout, "R2", 24.1, 12.1, 180)
    for reference, dx, dy in (("F1", 0, -3.5), ("Q1", 2.6, -2.6), ("U1", 0, 3)):
        _name(layout, reference, dx, dy)
    switch_x, switch_y = layout.places["Q1"].at_mm
    edge, last_y = _TRUNK_EDGE_MM, mounting.CONTROLLER_PLUGS["ROWS 3"].centre_mm[1] + 5.08
    trunk = ((switch_x - 1.9, edge), (edge + 2, edge), (edge, edge + 2), (edge, last_y))
    from_switch = ((switch_x - 0.9375, switch_y), (switch_x - 1.9, switch_y), trunk[0])
    from_fuse = ((switch_x + 0.9375, switch_y - 0.95), (96.52, switch_y - 0.95), (96.52, 5.585))
    chip_x, chip_y = layout.places["U12"].at_mm
    regulator, last_chip = (31.88, 8.1), (chip_x + 2.475, chip_y - 4.445)
    sensor_trunk = ((_SENSOR_TRUNK_X_MM, regulator[1]), (_SENSOR_TRUNK_X_MM, last_chip[1]))
    layout.tracks += [
        Track(LED_SUPPLY, TOP, _TRUNK_MM, trunk),
        Track(LED_SUPPLY, TOP, 0.8, from_switch),
        Track(FUSED_SUPPLY, TOP, 0.8, from_fuse),
        Track(SENSOR_SUPPLY, TOP, 0.8, (regulator, sensor_trunk[0])),
        Track(SENSOR_SUPPLY, TOP, 1.2, sensor_trunk),
        Track(SENSOR_SUPPLY, TOP, 0.6, (sensor_trunk[1], last_chip)),
    ]


def _by_hand(layout: Layout) -> None:
    def put(label: str, at_mm: Point, turn_degrees: int = 0, side: int = TOP) -> None:
        layout.places[layout.netlist.labelled(label).reference] = Place(at_mm, turn_degrees, side)

    for name, plug in mounting.CONTROLLER_PLUGS.items():
        x, y = plug.centre_mm
        put(name, (x, y), 0, BOTTOM)
        layout.texts.append(Text(name, (x + 6.8, y), BOTTOM, 1.5, 90))
    for name, button in mounting.BUTTONS.items():
        x, y = button.centre_mm
        put(name, (x, y))
        layout.texts.append(Text(name, (x, y + 8)))
    put("KNOB", mounting.KNOB.centre_mm)
    put("PIEZO", mounting.PIEZO.centre_mm)
    put("DISPLAY", mounting.DISPLAY_SOCKET_MM, 90)
    put("PICO", mounting.PICO.centre_mm, 90, BOTTOM)
    _put(layout, "R3", 52.7, 40.6)
    _put(layout, "C5", 57.2, 7, 180)


def _markings(layout: Layout) -> None:
    x, y = mounting.DISPLAY_SOCKET_MM
    pins = layout.netlist.labelled("DISPLAY").kind.pins
    for index, pin in enumerate(pins):
        at_mm = (x + 2.54 * (index - 3), y + 3.4)
        layout.texts.append(Text(pin.name.removeprefix("n"), at_mm, TOP, 0.8, 90))
    layout.texts += [
        Text("DISPLAY LIES OVER HERE", mounting.DISPLAY.centre_mm, height_mm=1.2),
        Text("PICO AND HEADERS GO UNDERNEATH", (73, 26), height_mm=1.2),
        Text("PITLIGHT CONTROLLER 1", (42, 97.5), height_mm=1.5),
        Text("^ FAR ^", (47, 6), height_mm=1.5),
        Text("PICO, CHIPS FACING AWAY", (72, 22), BOTTOM),
        Text("USB", (96.8, 22), BOTTOM, 1.5, 90),
        Text("^ FAR ^", (47, 6), BOTTOM, 2),
        Text("HEADERS: NOTCH AS DRAWN", (34, 96), BOTTOM),
    ]


def controller_layout() -> Layout:
    size_mm, holes_mm = mounting.CONTROLLER_SIZE_MM, mounting.CONTROLLER_HOLES_MM
    layout = Layout(controller_circuit(), (0, 0), size_mm, holes_mm, _GRID_MM)
    for band in range(mounting.TILES_A_SIDE):
        _band(layout, band)
    for step in (_supplies, _by_hand, _markings):
        step(layout)
    return layout
