"""Where the circuit boards, their holes, controls and cables are. Boards and case both read this.

Millimetres, seen from above, with x and y as in `dimensions`. z is up from the top face of the
tiles. Points on a tile are measured from the far left corner of its 6 x 6 cells, and points on
the controller from the far left corner of its board: `on_tile` and `on_controller` give their
place on the grid. Heights of parts are measured from the board face that carries them.
"""

from dataclasses import dataclass
from math import dist

from pitlight.board.full import TILE_SIDE
from pitlight.grid import SIDE
from pitlight_hardware.dimensions import PITCH_MM

Point = tuple[float, float]


@dataclass(frozen=True)
class Body:
    """The box that a part fills."""

    centre_mm: Point
    size_mm: Point
    height_mm: float


BOARD_THICKNESS_MM = 1.6
# M2 screws, driven from above. On tiles they must be brass or A2 stainless: steel pulls magnets.
HOLE_DIAMETER_MM = 2.2
SCREW_HEAD_DIAMETER_MM = 4.0  # No track runs under a head.
# A ribbon header with its plug, which has no strain relief. The case floor must lie deeper.
PLUG_DEPTH_MM = 14.0
UNDERSIDE_DEPTH_MM = 17.0  # plugs, the ribbons that cross them, and the Pico
RIBBON_WIDTH_MM = 12.7
_PLUG_ACROSS_MM, _PLUG_ALONG_MM = 9.0, 20.4


def _plug_across(x: float, y: float) -> Body:
    """A header whose ribbon runs left and right."""
    return Body((x, y), (_PLUG_ACROSS_MM, _PLUG_ALONG_MM), PLUG_DEPTH_MM)


def _plug_along(x: float, y: float) -> Body:
    """A header whose ribbon runs from far to near."""
    return Body((x, y), (_PLUG_ALONG_MM, _PLUG_ACROSS_MM), PLUG_DEPTH_MM)


TILES_A_SIDE = SIDE // TILE_SIDE
TILES = TILES_A_SIDE * TILES_A_SIDE
TILE_PITCH_MM = TILE_SIDE * PITCH_MM
# The board is centred on its parts, not its cells, since each LED lies beyond its sensor.
TILE_CORNER_MM = (4.0, 4.0)
TILE_SIZE_MM = (106.0, 106.0)
# The fourth is out of line, so that a turned tile cannot be screwed down.
TILE_HOLES_MM = ((20.4, 20.4), (92.4, 20.4), (20.4, 92.4), (75.4, 92.4))
TILE_TOP_CLEARANCE_MM = 1.7  # screw heads and the soldered ends of the headers' pins
LED_HEIGHT_MM = 0.8
HALL_ELEMENT_HEIGHT_MM = 0.27  # 0.13 below the top of a 0.4 package
TILE_PLUGS = {  # underneath
    "LEFT": _plug_across(21.0, 57.0),
    "RIGHT": _plug_across(93.0, 57.0),
    "FAR": _plug_along(58.73, 21.0),
    "NEAR": _plug_along(58.73, 93.0),
}

# To the right of the grid. Its left third, where all is low, lies under the overlay's rim.
# The cables allow it to move 20 mm in any direction.
CONTROLLER_CORNER_MM = (328.0, 112.0)
CONTROLLER_TOP_Z_MM = -2.0
CONTROLLER_SIZE_MM = (100.0, 100.0)
CONTROLLER_HOLES_MM = ((7.0, 7.0), (95.0, 38.0), (70.0, 70.0), (7.0, 95.0), (95.0, 95.0))
CONTROLLER_TOP_CLEARANCE_MM = 2.0  # This covers all that is not listed below.
CONTROLLER_PLUGS = {  # underneath
    f"{kind} {index + 1}": _plug_across(x, 24.13 + 27.94 * index)
    for kind, x in (("ROWS", 7.62), ("COLUMNS", 31.75))
    for index in range(TILES_A_SIDE)
}

# A 12 x 12 x 3.5 body, then a plunger whose 3.8 mm square head takes a cap. It travels 0.3 mm.
BUTTONS = {
    "GO": Body((70.0, 88.0), (12.0, 12.0), 7.3),
    "BACK": Body((57.0, 70.0), (12.0, 12.0), 7.3),
    "HINT": Body((83.0, 70.0), (12.0, 12.0), 7.3),
}
BUTTON_BODY_HEIGHT_MM = 3.5
BUTTON_HEAD_MM = 3.8

# The body, then a threaded bush, then a shaft with a flat on its last 7 mm. Pressed, it sinks 0.5.
KNOB = Body((82.0, 49.0), (13.4, 12.5), 6.5)
KNOB_BUSH_DIAMETER_MM = 7.0
KNOB_BUSH_TOP_MM = 11.5
KNOB_SHAFT_DIAMETER_MM = 6.0
KNOB_SHAFT_ACROSS_FLAT_MM = 4.5
KNOB_SHAFT_TOP_MM = 21.5

PIEZO = Body((59.0, 49.0), (12.2, 12.2), 6.5)  # round; it needs a hole above it

# The module stands on a socket at its far edge; the height is that of its glass.
DISPLAY = Body((70.0, 19.0), (27.3, 27.8), 14.0)
DISPLAY_SOCKET_MM = (70.0, 6.6)
DISPLAY_PICTURE = Body((70.0, 16.9), (21.74, 10.86), DISPLAY.height_mm)

# Underneath, face down on two sockets, with its USB socket at the right edge.
PICO = Body((74.5, 22.0), (51.0, 21.0), 15.0)
USB_MOUTH_MM = (101.3, 22.0)
USB_DEPTH_MM = 13.3  # The plug's middle is this far below the controller's underside.
USB_PLUG_SIZE_MM = (12.0, 8.5)  # the opening for a micro-B plug: width and height
BOOTSEL_MM = (88.0, 25.3)  # the case floor needs a 6 mm hole here, to load MicroPython


def on_tile(tile_column: int, tile_row: int, point: Point) -> Point:
    return tile_column * TILE_PITCH_MM + point[0], tile_row * TILE_PITCH_MM + point[1]


def on_controller(point: Point) -> Point:
    return CONTROLLER_CORNER_MM[0] + point[0], CONTROLLER_CORNER_MM[1] + point[1]


@dataclass(frozen=True)
class Socket:
    """A ribbon header: on the tile at (column, row), or on the controller if that is None."""

    tile: tuple[int, int] | None
    name: str

    @property
    def at_mm(self) -> Point:
        if self.tile is None:
            return on_controller(CONTROLLER_PLUGS[self.name].centre_mm)
        return on_tile(*self.tile, TILE_PLUGS[self.name].centre_mm)


@dataclass(frozen=True)
class Cable:
    """Ten-way ribbon with a keyed plug at each end, pin 1 to pin 1."""

    start: Socket
    end: Socket
    length_mm: float
    bends_mm: tuple[Point, ...] = ()

    @property
    def route_mm(self) -> tuple[Point, ...]:
        """Returns the cable's middle line on the case floor, which posts and ribs must avoid."""
        return (self.start.at_mm, *self.bends_mm, self.end.at_mm)

    @property
    def slack_mm(self) -> float:
        return self.length_mm - sum(map(dist, self.route_mm, self.route_mm[1:]))


SHORT_CABLE_MM = 80.0
LONG_CABLE_MM = 500.0
_GUTTER_X_MM = 318.0  # Long cables run here, between the last posts and the controller.
_LANE_Y_MM = 39.0  # They then run left along this line of a tile, clear of plugs and posts.


def _feed(name: str, end: Socket, tile_row: int) -> Cable:
    start = Socket(None, name)
    lane_y = tile_row * TILE_PITCH_MM + _LANE_Y_MM
    bends = ((_GUTTER_X_MM, start.at_mm[1]), (_GUTTER_X_MM, lane_y), (end.at_mm[0], lane_y))
    return Cable(start, end, LONG_CABLE_MM, bends)


def _cables() -> list[Cable]:
    cables = []
    for line in range(TILES_A_SIDE):
        cables.append(_feed(f"ROWS {line + 1}", Socket((0, line), "LEFT"), line))
        cables.append(_feed(f"COLUMNS {line + 1}", Socket((line, 0), "FAR"), 0))
        for step in range(TILES_A_SIDE - 1):
            across = Socket((step, line), "RIGHT"), Socket((step + 1, line), "LEFT")
            along = Socket((line, step), "NEAR"), Socket((line, step + 1), "FAR")
            cables += [Cable(*across, SHORT_CABLE_MM), Cable(*along, SHORT_CABLE_MM)]
    return cables


CABLES = tuple(_cables())
