import csv
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest

from pitlight import colours, games
from pitlight_hardware import artwork, mounting
from pitlight_hardware import dimensions as size
from pitlight_hardware.printed import case, fit, overlay, pieces, pod, stand_ins
from pitlight_hardware.printed.part import area_vectors, triangles
from pitlight_hardware.printed.shapes import centred, disc, fused, grown, merged, prism, stroke
from pitlight_sim.physics.magnet import Pose, field_mt
from support.printed import overlap_mm3, printed_overlay, solid_of, surfaces, watertight

TOUCHING_MM3 = 1e-3
GAME = "stone-sprint"
PLACEMENT = Path(__file__).parents[2] / "hardware" / "fab" / "tile" / "placement.csv"
committed_parts = pytest.mark.parametrize(
    "part", case.parts() + pieces.parts(), ids=lambda part: part.name
)


def on_every_tile(solid):
    return fused(solid.translate((*mounting.on_tile(*at, (0, 0)), 0)) for at in case.TILE_PLACES)


@pytest.fixture(scope="module")
def tray():
    return fused(part.solid for part in case.tray_parts())


@pytest.mark.slow
@committed_parts
def test_parts_are_watertight_and_whole_and_fit_the_bed(part):
    assert watertight(part.stl())
    assert solid_of(part.stl()).volume() == pytest.approx(part.solid.volume(), rel=1e-3)
    assert sum(body.volume() > 0 for body in part.solid.decompose()) == 1
    assert max(part.on_bed().bounding_box()) <= fit.BED_MM - 4


def test_a_mesh_with_a_face_missing_is_not_watertight():
    stl = pieces.parts()[0].stl()
    faces = int.from_bytes(stl[80:84], "little") - 1
    assert not watertight(stl[:80] + faces.to_bytes(4, "little") + stl[84:-50])


def unsupported_mm2(solid):
    """What hangs at more than 45 degrees, unless it is flat and can be bridged from near walls."""
    corners = triangles(solid)
    areas = area_vectors(corners)
    hanging = (-areas[:, 2] > 1.02 * np.hypot(*areas.T[:2])) & (corners[..., 2].max(axis=1) > 1e-4)
    flat = np.ptp(corners[..., 2], axis=1) < 1e-4
    total = -areas[hanging & ~flat, 2].sum()
    for height in np.unique(corners[hanging & flat, 0, 2].round(3)):
        below, above = solid.slice(height - 0.01), solid.slice(height + 0.01)
        total += (above - below.offset(6.1)).area()
        total += (above - grown(below.hull(), 0.1)).area()
    return total


@pytest.mark.slow
@committed_parts
def test_parts_need_no_supports(part):
    assert unsupported_mm2(part.on_bed()) < 0.5


@pytest.mark.slow
@pytest.mark.parametrize("name", games.names())
def test_overlays_need_no_supports(name):
    assert all(unsupported_mm2(part.on_bed()) < 0.5 for part in overlay.parts(name))


def test_the_lid_would_need_supports_the_other_way_up():
    assert unsupported_mm2(pod.parts()[0].solid.translate((0, 0, -fit.OVERLAY_BOTTOM_Z_MM))) > 1000


@pytest.mark.slow
def test_no_two_parts_overlap():
    solids = {part.name: part.solid for part in case.parts()}
    solids |= {
        "spacer": on_every_tile(case.spacer()),
        "tiles": on_every_tile(stand_ins.tile()),
        "controller": stand_ins.controller(),
        "overlay": overlay.whole(GAME),
    }
    for first, second in combinations(solids, 2):
        assert overlap_mm3(solids[first], solids[second]) < TOUCHING_MM3, (first, second)


def test_each_hole_of_each_board_has_a_post_at_its_height_with_room_for_the_screw(tray):
    tile_holes = [mounting.on_tile(*t, h) for t in case.TILE_PLACES for h in mounting.TILE_HOLES_MM]
    holes = [(hole, 0) for hole in tile_holes]
    holes += [
        (mounting.on_controller(h), mounting.CONTROLLER_TOP_Z_MM)
        for h in mounting.CONTROLLER_HOLES_MM
    ]
    for (x, y), board_z in holes:
        for dx, dy in ((2, 0), (-2, 0), (0, 2), (0, -2)):
            assert surfaces([tray], x + dx, y + dy)[-1] == pytest.approx(board_z - 1.6)
        assert surfaces([tray], x, y)[-1] < board_z - fit.SCREW_LENGTH_MM


def test_the_spacer_clears_every_part_on_the_tile_and_stands_above_the_screws():
    with PLACEMENT.open() as file:
        rows = list(csv.DictReader(file))
    centres = [(float(row["Mid X"][:-2]), -float(row["Mid Y"][:-2])) for row in rows]
    assert len(centres) == 4 * 36
    parts = merged(centred(centre, (1.6, 1.6)) for centre in centres)
    assert (grown(parts, 0.4) ^ case.spacer().project()).is_empty()
    for x, y in mounting.TILE_HOLES_MM:
        _, washer = surfaces([case.spacer()], x + mounting.SCREW_HEAD_DIAMETER_MM / 2, y)
        assert washer + mounting.TILE_TOP_CLEARANCE_MM < case.spacer().bounding_box()[5]


def test_cables_pass_every_post_and_wall(tray):
    standing = tray.slice(case.RIB_TOP_Z_MM + 0.01)
    for cable in mounting.CABLES:
        assert (stroke(cable.route_mm, mounting.RIBBON_WIDTH_MM) ^ standing).is_empty(), cable
    lowest_mm = stand_ins.controller().bounding_box()[2]
    assert lowest_mm - fit.FLOOR_TOP_Z_MM > 1.9


def test_controls_move_freely_but_cannot_be_pulled_out():
    lid, *controls = (part.solid for part in pod.parts())
    for control, travel_mm in zip(controls, (0.3, 0.3, 0.3, 0.5), strict=True):
        assert control.min_gap(lid, 1) > 0.25
        assert overlap_mm3(control.translate((0, 0, 0.6)), lid) > 1
        # It rests on its shaft, and all the rest of it stays clear when that sinks.
        sunk = control.translate((0, 0, -travel_mm - 0.2)) ^ stand_ins.controller()
        left, far, _, right, near, _ = sunk.bounding_box()
        assert 3 < max(right - left, near - far) <= mounting.KNOB_SHAFT_DIAMETER_MM + 0.01
        assert control.bounding_box()[5] - travel_mm > lid.bounding_box()[5] + 1


def test_display_piezo_usb_and_bootsel_are_open(tray):
    lid, picture = pod.parts()[0].solid, mounting.DISPLAY_PICTURE
    window = centred(mounting.on_controller(picture.centre_mm), picture.size_mm)
    assert (grown(window, 1) ^ lid.project()).is_empty()
    assert not surfaces([lid], *mounting.on_controller(mounting.PIEZO.centre_mm))
    assert (disc(mounting.on_controller(mounting.BOOTSEL_MM), 5.5) ^ tray.project()).is_empty()
    (x, y), (width, height) = (
        mounting.on_controller(mounting.USB_MOUTH_MM),
        mounting.USB_PLUG_SIZE_MM,
    )
    z = mounting.CONTROLLER_TOP_Z_MM - 1.6 - mounting.USB_DEPTH_MM
    plug = prism(centred((x + 15, y), (30, width)), z - height / 2, z + height / 2)
    assert overlap_mm3(plug, tray) < TOUCHING_MM3 < overlap_mm3(plug.translate((0, 0, 1)), tray)


@pytest.mark.slow
def test_the_overlay_seats_one_way_round_and_within_the_dimple_tolerance(tray):
    z = fit.OVERLAY_BOTTOM_Z_MM + 0.5
    pegs, underside = tray.slice(z), overlay.whole(GAME).slice(z)
    middle = np.full(2, artwork.EDGE_MM + artwork.SIDE_MM / 2)
    for way in np.array([(1, 0), (-1, 0), (0, 1), (0, -1)]):
        assert (underside.translate(way * 0.9 * fit.PEG_PLAY_MM) ^ pegs).is_empty()
        assert not (underside.translate(way * 1.1 * fit.PEG_PLAY_MM) ^ pegs).is_empty()
    for turn in (90, 180, 270):
        assert (underside.translate(-middle).rotate(turn).translate(middle) ^ pegs).area() > 15
    assert sum(fit.PLAY_MM.values()) <= size.DIMPLE_TOLERANCE_MM


@pytest.mark.slow
def test_the_printed_stack_gives_the_simulators_gap_and_field():
    cell = games.module(GAME, "layout").LAYOUT.cells[0]
    x, y = artwork.cell_centre_mm(cell)
    spacer_mm = case.spacer().bounding_box()[5] - case.spacer().bounding_box()[2]
    (floor_mm,) = np.diff(surfaces(printed_overlay(GAME), x, y))
    wall_mm = np.diff(surfaces([pieces.piece(colours.WHITE)], 0, 0))[0]
    gap_mm = spacer_mm + floor_mm + wall_mm - mounting.HALL_ELEMENT_HEIGHT_MM
    assert gap_mm == pytest.approx(size.MAGNET_GAP_MM, abs=0.005)
    on_axis_mt = 600 * ((gap_mm + 2) / np.hypot(gap_mm + 2, 1.5) - gap_mm / np.hypot(gap_mm, 1.5))
    assert field_mt(Pose(x, y))[cell] == pytest.approx(on_axis_mt, rel=0.005)
