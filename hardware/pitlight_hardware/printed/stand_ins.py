"""The circuit boards as blocks, from `mounting`, to fit the printed parts round and to draw."""

from collections.abc import Iterable, Iterator
from itertools import product

from manifold3d import Manifold

from pitlight.board.full import TILE_SIDE
from pitlight.grid import cell
from pitlight_hardware import artwork, mounting
from pitlight_hardware.mounting import BOARD_THICKNESS_MM, Body
from pitlight_hardware.printed.shapes import centred, disc, fused, merged, prism, rectangle

_LED_SIDE_MM = 1.5


def _hanging(bodies: Iterable[Body]) -> Iterator[Manifold]:
    for body in bodies:
        outline = centred(body.centre_mm, body.size_mm)
        yield prism(outline, -BOARD_THICKNESS_MM - body.height_mm, -BOARD_THICKNESS_MM / 2)


def tile() -> Manifold:
    """Models the far left tile, with its LEDs and plugs."""
    (left, far), (width, depth) = mounting.TILE_CORNER_MM, mounting.TILE_SIZE_MM
    board = prism(rectangle(left, far, left + width, far + depth), -BOARD_THICKNESS_MM, 0)
    centres = (artwork.window_centre_mm(cell(*at)) for at in product(range(TILE_SIDE), repeat=2))
    leds = merged(centred(centre, (_LED_SIDE_MM, _LED_SIDE_MM)) for centre in centres)
    lights = prism(leds, -1, mounting.LED_HEIGHT_MM)
    return fused([board, lights, *_hanging(mounting.TILE_PLUGS.values())])


def _controls() -> Iterator[Manifold]:
    for body in (mounting.KNOB, mounting.PIEZO, mounting.DISPLAY):
        yield prism(centred(body.centre_mm, body.size_mm), -1, body.height_mm)
    for button in mounting.BUTTONS.values():
        head_mm = (mounting.BUTTON_HEAD_MM, mounting.BUTTON_HEAD_MM)
        yield prism(centred(button.centre_mm, button.size_mm), -1, mounting.BUTTON_BODY_HEIGHT_MM)
        yield prism(centred(button.centre_mm, head_mm), 0, button.height_mm)
    (x, y), shaft_mm = mounting.KNOB.centre_mm, mounting.KNOB_SHAFT_DIAMETER_MM
    flat = rectangle(x - shaft_mm / 2 + mounting.KNOB_SHAFT_ACROSS_FLAT_MM, y - 9, x + 9, y + 9)
    yield prism(disc((x, y), mounting.KNOB_BUSH_DIAMETER_MM), 0, mounting.KNOB_BUSH_TOP_MM)
    yield prism(disc((x, y), shaft_mm), 0, mounting.KNOB_SHAFT_TOP_MM - 7)
    yield prism(disc((x, y), shaft_mm) - flat, 0, mounting.KNOB_SHAFT_TOP_MM)


def controller() -> Manifold:
    """Models the controller in its place, with its small parts as one layer."""
    outline = rectangle(0, 0, *mounting.CONTROLLER_SIZE_MM)
    board = prism(outline, -BOARD_THICKNESS_MM, mounting.CONTROLLER_TOP_CLEARANCE_MM)
    below = _hanging([*mounting.CONTROLLER_PLUGS.values(), mounting.PICO])
    at = (*mounting.CONTROLLER_CORNER_MM, mounting.CONTROLLER_TOP_Z_MM)
    return fused([board, *below, *_controls()]).translate(at)
