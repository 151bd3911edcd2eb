"""Hands a layout to KiCad, in the Python that has its module, and reads the results."""

import json
import re
import subprocess
from dataclasses import asdict, dataclass
from pathlib import Path

from pitlight_hardware.boards import layout as rules
from pitlight_hardware.boards.footprints import write_library
from pitlight_hardware.boards.layout import Layout, Place
from pitlight_hardware.circuits.netlist import GROUND
from pitlight_hardware.mounting import Point

KICAD_PYTHON = "/usr/bin/python3"
_JOB = Path(__file__).with_name("pcbnew_job.py")

_PROJECT = {
    "meta": {"version": 1},
    "board": {
        "design_settings": {
            "meta": {"version": 2},
            "rules": {
                "min_clearance": rules.CLEARANCE_MM,
                "min_track_width": rules.THINNEST_TRACK_MM,
                "min_copper_edge_clearance": rules.EDGE_CLEARANCE_MM,
                "min_via_diameter": rules.VIA_DIAMETER_MM,
                "min_via_annular_width": 0.13,
                "min_through_hole_diameter": rules.VIA_DRILL_MM,
                "min_hole_clearance": 0.25,
                "min_hole_to_hole": 0.5,
            },
        }
    },
    "net_settings": {
        "meta": {"version": 2},
        "classes": [{"name": "Default", "clearance": rules.CLEARANCE_MM}],
    },
}


@dataclass(frozen=True)
class Pad:
    reference: str
    number: str  # A mounting hole has none.
    net: str
    sides: list[int]
    outline_mm: list[Point]


def _part(
    reference: str, value: str, footprint: str, nets: dict[str, str], place: Place
) -> dict[str, object]:
    named = {"reference": reference, "value": value, "footprint": footprint, "nets": nets}
    return {**named, **asdict(place)}


def _run(step: str, layout: Layout, folder: Path) -> None:
    name = layout.netlist.name
    parts = [
        _part(c.reference, c.kind.value, c.kind.footprint, c.nets, layout.places[c.reference])
        for c in layout.netlist.components
    ] + [
        _part(f"H{number}", "M2", "Pitlight:Hole", {}, Place(at_mm))
        for number, at_mm in enumerate(layout.holes_mm, 1)
    ]
    job = {
        "name": name,
        "ground": GROUND,
        "corner_mm": layout.corner_mm,
        "size_mm": layout.size_mm,
        "via_diameter_mm": rules.VIA_DIAMETER_MM,
        "via_drill_mm": rules.VIA_DRILL_MM,
        "parts": parts,
        "tracks": [asdict(track) for track in layout.tracks],
        "vias": [asdict(via) for via in layout.vias],
        "texts": [asdict(text) for text in layout.texts],
    }
    write_library(folder / "Pitlight.pretty")
    (folder / "job.json").write_text(json.dumps(job))
    (folder / f"{name}.kicad_pro").write_text(json.dumps(_PROJECT, indent=2) + "\n")
    subprocess.run([KICAD_PYTHON, "-I", _JOB, step], cwd=folder, check=True)


def placed_pads(layout: Layout, folder: Path) -> list[Pad]:
    _run("pads", layout, folder)
    pads = [Pad(**pad) for pad in json.loads((folder / "pads.json").read_text())]
    return sorted(pads, key=lambda pad: (pad.reference, pad.number, pad.outline_mm))


def finish(layout: Layout, folder: Path) -> list[str]:
    """Write the board and `gerbers/`. Returns every finding of the design rules check."""
    _run("finish", layout, folder)
    return re.findall(r"^\[\w+\]:.*(?:\n    .*)*", (folder / "drc.txt").read_text(), re.MULTILINE)
