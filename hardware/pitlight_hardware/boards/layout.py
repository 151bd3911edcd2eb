"""What a board's author decides. The router adds whatever copper is still missing."""

from dataclasses import dataclass, field

from pitlight_hardware.circuits.netlist import Netlist
from pitlight_hardware.mounting import Point

TOP, BOTTOM = 0, 1

# JLCPCB's cheapest two-layer class allows 0.127 mm tracks and gaps, 0.3 mm drills and 0.3 mm to
# the edge. These are what the design rules check enforces.
CLEARANCE_MM = 0.15
THINNEST_TRACK_MM = 0.15
EDGE_CLEARANCE_MM = 0.5
VIA_DIAMETER_MM = 0.6
VIA_DRILL_MM = 0.3


@dataclass(frozen=True)
class Place:
    at_mm: Point  # the middle of the pads
    turn_degrees: int = 0  # anticlockwise, seen from above
    side: int = TOP


@dataclass(frozen=True)
class Track:
    net: str
    side: int
    width_mm: float
    points_mm: tuple[Point, ...]


@dataclass(frozen=True)
class Via:
    net: str
    at_mm: Point


@dataclass(frozen=True)
class Text:
    words: str
    at_mm: Point
    side: int = TOP
    height_mm: float = 1.5
    turn_degrees: int = 0


@dataclass
class Layout:
    netlist: Netlist
    corner_mm: Point
    size_mm: Point
    holes_mm: tuple[Point, ...]
    grid_mm: float  # The router's nodes are this far apart.
    left_to_pour: tuple[str, ...] = ()  # The router need not join these nets.
    places: dict[str, Place] = field(default_factory=dict)
    tracks: list[Track] = field(default_factory=list)
    vias: list[Via] = field(default_factory=list)
    texts: list[Text] = field(default_factory=list)
