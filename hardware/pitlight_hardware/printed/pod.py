"""The controller's pod, right of the grid: its outline, its lid, the button caps and the knob.

Each cap and the knob have a flange under the lid, so a child cannot pull them off.
"""

from manifold3d import CrossSection, Manifold

from pitlight_hardware import artwork, mounting
from pitlight_hardware.drawing import rounded_box
from pitlight_hardware.mounting import CONTROLLER_TOP_Z_MM, on_controller
from pitlight_hardware.printed import fit
from pitlight_hardware.printed.part import Part
from pitlight_hardware.printed.shapes import (
    centred,
    disc,
    lettering,
    merged,
    polygon,
    prism,
    rectangle,
    turned,
)

_LEFT_MM, _CONTROLLER_FAR_MM = mounting.CONTROLLER_CORNER_MM
FAR_MM = _CONTROLLER_FAR_MM - 11
NEAR_MM = _CONTROLLER_FAR_MM + mounting.CONTROLLER_SIZE_MM[1] + 11
RIGHT_MM = on_controller(mounting.USB_MOUTH_MM)[0] + 0.7 + fit.WALL_MM
LID_LEFT_MM = artwork.EDGE_MM + artwork.SIDE_MM + 0.6
LID_BOTTOM_Z_MM = CONTROLLER_TOP_Z_MM + mounting.DISPLAY.height_mm + 0.6
_LID_TOP_Z_MM = LID_BOTTOM_Z_MM + 1.8
LID_SCREWS_MM = tuple(
    (x, y) for x in (LID_LEFT_MM + 6, RIGHT_MM - 6) for y in (FAR_MM + 4.5, NEAR_MM - 4.5)
)

_SLIDE_MM = 0.3  # All that moves in the lid has this gap round it.
_FLANGE_MM = 1.3
_FLANGE_TOP_Z_MM = LID_BOTTOM_Z_MM - _SLIDE_MM
_PUSH_FIT_MM = 0.15
_CAP_DIAMETERS_MM = {"GO": 16.0, "BACK": 12.0, "HINT": 12.0}
_KNOB_DIAMETER_MM = 16.0
_KNOB_FLUTES = 12


def outline() -> CrossSection:
    box = (_LEFT_MM, FAR_MM, RIGHT_MM - _LEFT_MM, NEAR_MM - FAR_MM)
    return polygon(rounded_box(box, 4.0))


def under_lid() -> CrossSection:
    return outline() ^ rectangle(LID_LEFT_MM, FAR_MM - 1, RIGHT_MM + 1, NEAR_MM + 1)


def _lid_holes() -> CrossSection:
    picture = mounting.DISPLAY_PICTURE
    window_mm = (picture.size_mm[0] + 3, picture.size_mm[1] + 3)
    controls = [(mounting.BUTTONS[name], width) for name, width in _CAP_DIAMETERS_MM.items()]
    controls.append((mounting.KNOB, _KNOB_DIAMETER_MM))
    return merged(
        [
            centred(on_controller(picture.centre_mm), window_mm),
            disc(on_controller(mounting.PIEZO.centre_mm), 3.0, 12),
            *(disc(on_controller(body.centre_mm), mm + 2 * _SLIDE_MM) for body, mm in controls),
            *(disc(screw, mounting.HOLE_DIAMETER_MM + 0.2, 12) for screw in LID_SCREWS_MM),
        ]
    )


def _lid() -> Manifold:
    """A skirt closes its left side, down to the overlay's underside."""
    gap_mm = fit.WALL_MM + _SLIDE_MM
    skirt = rectangle(LID_LEFT_MM, FAR_MM + gap_mm, LID_LEFT_MM + fit.WALL_MM, NEAR_MM - gap_mm)
    plate = prism(under_lid() - _lid_holes(), LID_BOTTOM_Z_MM, _LID_TOP_Z_MM)
    return plate + prism(skirt, fit.OVERLAY_BOTTOM_Z_MM, LID_BOTTOM_Z_MM + 1)


def _cap(name: str) -> Manifold:
    button, radius_mm = mounting.BUTTONS[name], _CAP_DIAMETERS_MM[name] / 2
    centre, head_z_mm = on_controller(button.centre_mm), CONTROLLER_TOP_Z_MM + button.height_mm
    top_z_mm, flange_mm = _LID_TOP_Z_MM + 2, radius_mm + _FLANGE_MM
    lower = [(flange_mm, head_z_mm - 2), (flange_mm, _FLANGE_TOP_Z_MM)]
    upper = [
        (radius_mm, _FLANGE_TOP_Z_MM),
        (radius_mm, top_z_mm - 0.6),
        (radius_mm - 0.6, top_z_mm),
    ]
    head_mm = mounting.BUTTON_HEAD_MM + _PUSH_FIT_MM
    socket = prism(centred(centre, (head_mm, head_mm)), CONTROLLER_TOP_Z_MM, head_z_mm)
    label = lettering(name, centre, 15 / len(name))
    return turned(lower + upper, centre) - socket - prism(label, top_z_mm - fit.ENGRAVING_MM, 99)


def _knob() -> Manifold:
    bottom_z_mm = CONTROLLER_TOP_Z_MM + mounting.KNOB_BUSH_TOP_MM + 1
    shaft_z_mm = CONTROLLER_TOP_Z_MM + mounting.KNOB_SHAFT_TOP_MM
    flute = disc((_KNOB_DIAMETER_MM / 2 + 0.6, 0), 2.6, 12)
    flutes = merged(flute.rotate(360 * index / _KNOB_FLUTES) for index in range(_KNOB_FLUTES))
    knob = prism(disc((0, 0), _KNOB_DIAMETER_MM) - flutes, bottom_z_mm + 1, shaft_z_mm + 6)
    knob += prism(disc((0, 0), _KNOB_DIAMETER_MM + 2 * _FLANGE_MM), bottom_z_mm, _FLANGE_TOP_Z_MM)
    bore = disc((0, 0), mounting.KNOB_SHAFT_DIAMETER_MM + _PUSH_FIT_MM)
    flat_mm = mounting.KNOB_SHAFT_ACROSS_FLAT_MM - mounting.KNOB_SHAFT_DIAMETER_MM / 2
    keyed = bore - rectangle(flat_mm + _PUSH_FIT_MM / 2, -9, 9, 9)
    knob = knob - prism(bore, 0, shaft_z_mm - 6) - prism(keyed, 0, shaft_z_mm)
    return knob.translate((*on_controller(mounting.KNOB.centre_mm), 0))


def parts() -> list[Part]:
    caps = (Part(f"button-{name.lower()}", _cap(name)) for name in mounting.BUTTONS)
    return [Part("pod-lid", _lid(), face_down=True), *caps, Part("knob", _knob())]
