"""The case: a tray of posts for the circuit boards in five dovetailed parts, and the spacers."""

import functools

from manifold3d import CrossSection, Manifold

from pitlight_hardware import artwork, mounting
from pitlight_hardware.dimensions import PITCH_MM
from pitlight_hardware.drawing import Point, rounded_box
from pitlight_hardware.printed import fit, pod
from pitlight_hardware.printed.part import Part
from pitlight_hardware.printed.shapes import (
    border,
    centred,
    disc,
    dovetail,
    fused,
    grown,
    merged,
    pilot_hole,
    polygon,
    prism,
    quarters,
    rectangle,
    section,
    turned,
)

TILE_PLACES = tuple(divmod(tile, mounting.TILES_A_SIDE) for tile in range(mounting.TILES))
_TILE_POSTS_MM = [
    mounting.on_tile(*t, hole) for t in TILE_PLACES for hole in mounting.TILE_HOLES_MM
]
_CONTROLLER_POSTS_MM = [mounting.on_controller(hole) for hole in mounting.CONTROLLER_HOLES_MM]
SCREWS = len(_TILE_POSTS_MM) + len(_CONTROLLER_POSTS_MM) + len(pod.LID_SCREWS_MM)

_LIP_MM = 4.0  # The overlay overhangs by this much, so that fingers can lift it.
_POST_RADIUS_MM = 2.5
RIB_TOP_Z_MM = -mounting.BOARD_THICKNESS_MM - mounting.UNDERSIDE_DEPTH_MM  # cables lie on the ribs
_RIB_MM = 1.2
_SEAM_BAND_MM = 3.5
_TAB_MM = (8.0, 14.0, 8.0)
_SEAM_MM = artwork.EDGE_MM + artwork.SIDE_MM / 2
_TABS_AT_MM = (-14.0, 56.0, 110.0, 220.0, 274.0, 338.0)
_POD_SEAM_MM = mounting.CONTROLLER_CORNER_MM[0] - 10
_BOOTSEL_HOLE_MM = 6.0
SPACER_WASHER_MM = fit.OVERLAY_BOTTOM_Z_MM - 9 * fit.LAYER_MM


def _outline() -> CrossSection:
    edge_mm, side_mm = artwork.EDGE_MM + _LIP_MM, artwork.SIDE_MM - 2 * _LIP_MM
    return polygon(rounded_box((edge_mm, edge_mm, side_mm, side_mm), 5.0)) + pod.outline()


def _regions() -> dict[str, CrossSection]:
    far_mm, near_mm = pod.FAR_MM - 8, pod.NEAR_MM + 8
    tabs = [dovetail((_POD_SEAM_MM, _SEAM_MM + y), 180, *_TAB_MM) for y in (-52, -17, 17, 54)]
    tabs += [
        dovetail((_POD_SEAM_MM + 18, y), turn, *_TAB_MM)
        for y, turn in ((far_mm, -90), (near_mm, 90))
    ]
    of_pod = merged([rectangle(_POD_SEAM_MM, far_mm, 1000, near_mm), *tabs])
    corners = quarters(_SEAM_MM, _TABS_AT_MM, _TAB_MM)
    return {corner: region - of_pod for corner, region in corners.items()} | {"pod": of_pod}


def _post(centre: Point, top_z_mm: float, radius_mm: float = _POST_RADIUS_MM) -> Manifold:
    return prism(disc(centre, 2 * radius_mm, 12), fit.FLOOR_BOTTOM_Z_MM, top_z_mm)


def _peg(centre: Point) -> Manifold:
    """Its tapered tip draws the overlay into place."""
    radius_mm, seat_z_mm = fit.PEG_DIAMETER_MM / 2, fit.OVERLAY_BOTTOM_Z_MM
    tip = [(radius_mm, seat_z_mm + 1), (radius_mm - 1.2, seat_z_mm + fit.PEG_HEIGHT_MM)]
    return _post(centre, seat_z_mm, 5.0) + turned([(radius_mm, seat_z_mm - 1), *tip], centre)


def _ribs(outline: CrossSection) -> CrossSection:
    """Ribs run from wall to wall through the lines of posts, but not under the controller."""
    across = {y for _, y in _TILE_POSTS_MM}
    lines = [centred((_SEAM_MM, at), (1000, _RIB_MM)) for at in across]
    lines += [line.mirror((1, -1)) for line in lines]
    return (merged(lines) ^ grown(outline, -1)) - grown(pod.outline(), 6)


def _openings() -> list[Manifold]:
    x, y = mounting.on_controller(mounting.USB_MOUTH_MM)
    width_mm, height_mm = mounting.USB_PLUG_SIZE_MM
    middle_z_mm = mounting.CONTROLLER_TOP_Z_MM - mounting.BOARD_THICKNESS_MM - mounting.USB_DEPTH_MM
    usb = rectangle(x - 0.3, y - width_mm / 2, x + 20, y + width_mm / 2)
    bootsel = disc(mounting.on_controller(mounting.BOOTSEL_MM), _BOOTSEL_HOLE_MM, 16)
    return [
        prism(usb, middle_z_mm - height_mm / 2, middle_z_mm + height_mm / 2),
        prism(bootsel, fit.FLOOR_BOTTOM_Z_MM - 1, fit.FLOOR_TOP_Z_MM + 1),
    ]


def _tray(regions: dict[str, CrossSection]) -> Manifold:
    outline, bottom_z_mm = _outline(), fit.FLOOR_BOTTOM_Z_MM
    wall = border(outline, fit.WALL_MM)
    seams = merged(border(region, _SEAM_BAND_MM) for region in regions.values()) ^ outline
    buttresses = seams ^ border(outline, 5.0)
    board_z_mm = -mounting.BOARD_THICKNESS_MM
    screws = [
        *((at, board_z_mm) for at in _TILE_POSTS_MM),
        *((at, mounting.CONTROLLER_TOP_Z_MM + board_z_mm) for at in _CONTROLLER_POSTS_MM),
    ]
    pillars = merged(disc(at, 7.0, 12) for at in pod.LID_SCREWS_MM)
    solids = [
        prism(outline, bottom_z_mm, fit.FLOOR_TOP_Z_MM),
        prism(_ribs(outline) + seams, bottom_z_mm, RIB_TOP_Z_MM),
        prism(wall + buttresses, bottom_z_mm, fit.OVERLAY_BOTTOM_Z_MM),
        prism((wall ^ pod.under_lid()) + pillars, bottom_z_mm, pod.LID_BOTTOM_Z_MM),
        *(_post(*screw) for screw in screws),
        *map(_peg, fit.PEGS_MM),
    ]
    screws += [(at, pod.LID_BOTTOM_Z_MM) for at in pod.LID_SCREWS_MM]
    return fused(solids) - fused([*(pilot_hole(*screw) for screw in screws), *_openings()])


@functools.cache
def spacer() -> Manifold:
    """The overlay lies on this lattice, which the far left tile's screws hold.

    It sets the magnet gap from the tile's own face, and walls each light off from the next.
    """
    (edge_mm, _), (side_mm, _) = mounting.TILE_CORNER_MM, mounting.TILE_SIZE_MM
    first_mm = mounting.TILE_HOLES_MM[0][0]
    lines_mm = [
        edge_mm + 0.7,
        *(first_mm + PITCH_MM * n for n in range(5)),
        edge_mm + side_mm - 0.7,
    ]
    ribs = merged(centred((at, edge_mm + side_mm / 2), (_RIB_MM, side_mm - 0.2)) for at in lines_mm)
    pins = merged(centred(plug.centre_mm, plug.size_mm) for plug in mounting.TILE_PLUGS.values())

    def round_screws(diameter_mm: float) -> CrossSection:
        return merged(disc(hole, diameter_mm, 16) for hole in mounting.TILE_HOLES_MM)

    head_mm = mounting.SCREW_HEAD_DIAMETER_MM + 0.6
    lattice = ribs + ribs.mirror((1, -1)) - pins + round_screws(head_mm + 2)
    solid = prism(
        lattice - round_screws(mounting.HOLE_DIAMETER_MM + 0.2), 0, fit.OVERLAY_BOTTOM_Z_MM
    )
    return solid - prism(round_screws(head_mm), SPACER_WASHER_MM, 9)


@functools.cache
def tray_parts() -> list[Part]:
    regions = _regions()
    tray = _tray(regions)
    return [Part(f"case-{name}", section(tray, region)) for name, region in regions.items()]


def parts() -> list[Part]:
    return [*tray_parts(), Part("spacer", spacer(), mounting.TILES), *pod.parts()]
