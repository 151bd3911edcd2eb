"""The shapes of a board's copper: which pieces touch, and how wide a supply track can grow."""

from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np
import shapely
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components
from shapely.geometry.base import BaseGeometry

from pitlight_hardware.boards.kicad import Pad
from pitlight_hardware.boards.layout import BOTTOM, TOP, VIA_DIAMETER_MM, Layout, Track
from pitlight_hardware.mounting import HOLE_DIAMETER_MM, SCREW_HEAD_DIAMETER_MM

_SUPPLY_WIDTHS_MM = (1.2, 1.0, 0.8, 0.6, 0.4)
_WIDENED_CLEARANCE_MM = 0.2


@dataclass(frozen=True)
class Piece:
    net: str  # It is empty where nothing may connect.
    sides: tuple[int, ...]
    shape: BaseGeometry
    drilled_or_soldered: bool  # No via may be put on such a piece.


def _track_piece(track: Track) -> Piece:
    shape = shapely.LineString(track.points_mm).buffer(track.width_mm / 2)
    return Piece(track.net, (track.side,), shape, False)


def pieces(layout: Layout, pads: list[Pad]) -> list[Piece]:
    found = [_track_piece(track) for track in layout.tracks]
    for pad in pads:
        beyond_mm = 0 if pad.number else (SCREW_HEAD_DIAMETER_MM - HOLE_DIAMETER_MM) / 2
        shape = shapely.Polygon(pad.outline_mm).buffer(beyond_mm)
        found.append(Piece(pad.net, tuple(pad.sides), shape, True))
    for via in layout.vias:
        shape = shapely.Point(via.at_mm).buffer(VIA_DIAMETER_MM / 2)
        found.append(Piece(via.net, (TOP, BOTTOM), shape, True))
    return found


def islands(net_pieces: list[Piece]) -> list[list[Piece]]:
    """Groups one net's pieces by what is already joined."""
    shapes = [piece.shape for piece in net_pieces]
    pairs = shapely.STRtree(shapes).query(shapes, predicate="intersects").T
    joined = np.array([(a, b) for a, b in pairs if {*net_pieces[a].sides} & {*net_pieces[b].sides}])
    graph = coo_array((np.ones(len(joined)), (joined[:, 0], joined[:, 1])))
    count, labels = connected_components(graph, directed=False)
    return [[net_pieces[i] for i in np.flatnonzero(labels == label)] for label in range(count)]


def widened(track: Track, others: list[Piece]) -> list[Track]:
    """Makes each segment as wide as its neighbours allow, and adds it to `others`."""
    foreign = [p.shape for p in others if p.net != track.net and track.side in p.sides]
    segments = []
    for ends in pairwise(track.points_mm):
        gap_mm = shapely.distance(shapely.LineString(ends), foreign).min() - _WIDENED_CLEARANCE_MM
        width_mm = next((w for w in _SUPPLY_WIDTHS_MM if w / 2 <= gap_mm), track.width_mm)
        segments.append(replace(track, width_mm=width_mm, points_mm=ends))
    others.extend(map(_track_piece, segments))
    return segments
