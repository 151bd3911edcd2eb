"""Pictures and animations of the whole product: overlay, pieces, lights, display and buttons."""

import functools
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageChops

from pitlight_hardware import artwork
from pitlight_hardware.artwork import EDGE_MM, SIDE_MM
from pitlight_hardware.drawing import Box, Disc, Point, Polygon, Shape, Stroke, Text, rounded_box
from pitlight_hardware.raster import rasterise
from pitlight_host.whole_files import drafted
from pitlight_sim.pictures import appearance
from pitlight_sim.pictures.sprites import light_sprite, piece_sprite
from pitlight_sim.rigs.screen_text import pixels
from pitlight_sim.simulation import Simulation

_PICTURE_PIXELS_PER_MM = 2.4
_ANIMATION_PIXELS_PER_MM = 1.6
FRAME_MS = 60
_LAST_FRAME_MS = 1500

_MARGIN_MM = 14.0
_CONSOLE = (EDGE_MM + SIDE_MM + 14, EDGE_MM - 6, 176.0, 272.0)
_HAND = (_CONSOLE[0], _CONSOLE[1] + _CONSOLE[3] + 10, _CONSOLE[2], SIDE_MM + 2 - _CONSOLE[3])
_MIDDLE_MM = _CONSOLE[0] + _CONSOLE[2] / 2
_DISPLAY = (_MIDDLE_MM - 80, 6.0, 160.0, 80.0)  # larger than life, so that it can be read
_SCENE = (
    EDGE_MM - _MARGIN_MM,
    EDGE_MM - _MARGIN_MM,
    _CONSOLE[0] + _CONSOLE[2] - 6 - EDGE_MM + 2 * _MARGIN_MM,
    SIDE_MM + 2 * _MARGIN_MM,
)
_BACKDROP, _CASE, _WELL, _LETTERING = "#101216", "#282c35", "#05070a", "#b9c0cc"
_PIXEL_ON = (190, 230, 255)
_HAND_COLUMNS = 10
_HAND_SPACING_MM = 15.0


class View(NamedTuple):
    """All that can be seen at one instant."""

    overlay: str | None
    pieces: tuple[tuple[int, Point], ...]  # colour and centre, lowest first
    frame: bytes
    screen: bytes


def view(simulation: Simulation) -> View:
    tabletop = simulation.table
    piled = [
        (level, piece.colour, appearance.drawn_at(site, level))
        for site in (tabletop.overlay.all_sites() if tabletop.overlay else ())
        for level, piece in enumerate(site.pile)
    ]
    pieces = [(colour, centre) for _, colour, centre in sorted(piled)]
    pieces += [(p.colour, (p.pose.x_mm, p.pose.y_mm)) for p in tabletop.loose if p.pose]
    for index, piece in enumerate(tabletop.hand):
        row, column = divmod(index, _HAND_COLUMNS)
        x_mm = _MIDDLE_MM + (column - (_HAND_COLUMNS - 1) / 2) * _HAND_SPACING_MM
        pieces.append((piece.colour, (x_mm, _HAND[1] + 36 + row % 6 * _HAND_SPACING_MM)))
    name = tabletop.overlay.name if tabletop.overlay else None
    return View(name, tuple(pieces), simulation.rig.frame, simulation.rig.screen)


def _button(label: str, centre: Point, diameter_mm: float, colour: str) -> Iterator[Shape]:
    yield Disc("case", _WELL, (centre[0], centre[1] + 1), diameter_mm + 4)
    yield Disc("case", colour, centre, diameter_mm)
    yield Disc("case", "#ffffff", (centre[0], centre[1] - 0.6), diameter_mm - 5, 0.1)
    yield Text("case", "#ffffff", label, centre, diameter_mm / 4)


def _case() -> Iterator[Shape]:
    def panel(colour: str, box: Box, margin_mm: float, radius_mm: float) -> Polygon:
        left, top, width, height = box
        grown = (left - margin_mm, top - margin_mm, width + 2 * margin_mm, height + 2 * margin_mm)
        return Polygon("case", colour, rounded_box(grown, radius_mm))

    yield panel(_CASE, artwork.OUTLINE_MM, 6, 14)
    yield panel(_CASE, _CONSOLE, 0, 14)
    yield panel(_WELL, _DISPLAY, 4, 5)
    yield Text("case", _LETTERING, "P I T L I G H T", (_MIDDLE_MM, -20), 11)
    yield from _button("", (_MIDDLE_MM, 126), 38, "#596070")
    yield Stroke("case", "#ffffff", ((_MIDDLE_MM, 112), (_MIDDLE_MM, 119)), 2)
    yield from _button("BACK", (_MIDDLE_MM - 54, 164), 34, "#9a4a34")
    yield from _button("GO", (_MIDDLE_MM, 192), 50, "#23894e")
    yield from _button("HINT", (_MIDDLE_MM + 54, 164), 34, "#356aa8")
    yield panel("#1a1d24", _HAND, 0, 14)
    yield Text("case", "#7d8594", "IN HAND", (_MIDDLE_MM, _HAND[1] + 15), 7)


@functools.lru_cache(maxsize=4)
def _backdrop(overlay: str | None, scale: float) -> Image.Image:
    return rasterise([*_case(), *artwork.shapes(overlay)], _SCENE, scale, _BACKDROP)


def _corner(centre: Point, side: int, scale: float) -> tuple[int, int]:
    x, y = (centre[0] - _SCENE[0]) * scale, (centre[1] - _SCENE[1]) * scale
    return round(x - side / 2), round(y - side / 2)


def render(seen: View, scale: float = _PICTURE_PIXELS_PER_MM) -> Image.Image:
    image = _backdrop(seen.overlay, scale).copy()
    for colour, centre in seen.pieces:
        sprite = piece_sprite(appearance.PIECE_COLOURS[colour], scale)
        image.paste(sprite, _corner(centre, sprite.width, scale), sprite)
    glow = appearance.glow(seen.frame)
    for cell in artwork.window_cells(seen.overlay):
        if glow[cell, 3]:
            sprite = light_sprite(tuple(glow[cell].tolist()), scale)
            left, top = _corner(artwork.window_centre_mm(cell), sprite.width, scale)
            box = (left, top, left + sprite.width, top + sprite.height)
            image.paste(ImageChops.screen(image.crop(box), sprite), box)
    lit = Image.fromarray(pixels(seen.screen) * np.uint8(255))
    size = (round(_DISPLAY[2] * scale), round(_DISPLAY[3] * scale))
    mask = lit.resize(size, Image.Resampling.NEAREST)
    image.paste(_PIXEL_ON, _corner(_DISPLAY[:2], 0, scale), mask)
    return image


def save_picture(seen: View, path: Path) -> None:
    with drafted(path) as draft:
        render(seen).save(draft, "PNG")


def save_animation(views: list[View], path: Path, on_frame: Callable[[], None]) -> None:
    """Writes a looping GIF of views that are FRAME_MS apart."""
    samples = [render(seen, _ANIMATION_PIXELS_PER_MM) for seen in views[:: len(views) // 8 + 1]]
    sheet = Image.fromarray(np.vstack([np.asarray(sample) for sample in samples]))
    # One palette for all frames keeps still parts still, and so the file small.
    palette = sheet.quantize(255, Image.Quantize.FASTOCTREE)

    def frames() -> Iterator[Image.Image]:
        for seen in views:
            on_frame()
            image = render(seen, _ANIMATION_PIXELS_PER_MM)
            yield image.quantize(palette=palette, dither=Image.Dither.NONE)

    rest = frames()
    durations = [FRAME_MS] * (len(views) - 1) + [_LAST_FRAME_MS]
    with drafted(path) as draft:
        next(rest).save(draft, "GIF", save_all=True, append_images=rest, duration=durations, loop=0)


class Camera:
    """Takes a view for each FRAME_MS that a simulation waits, once it has pieces on the board."""

    def __init__(self, simulation: Simulation) -> None:
        self.views: list[View] = []
        self._simulation = simulation
        self._next_us = 0
        simulation.on_wait = self._shoot

    def _shoot(self) -> None:
        now_us = self._simulation.rig.now_us
        if now_us < self._next_us:
            return
        self._next_us = max(self._next_us + FRAME_MS * 1000, now_us)
        seen = view(self._simulation)
        if seen.pieces or self.views:
            self.views.append(seen)
