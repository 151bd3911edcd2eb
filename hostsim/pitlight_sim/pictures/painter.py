"""Paints artwork shapes, and the sprites of pieces, with Pillow."""

import functools

import numpy as np
from PIL import Image, ImageColor, ImageDraw, ImageFilter, ImageFont

from pitlight_hardware.artwork import CAPITAL_HEIGHT_EM, Box, Disc, Point, Polygon, Shape, Text
from pitlight_hardware.dimensions import PIECE_DIAMETER_MM

_OVERSAMPLING = 3
_HOLLOWS = ("dimple", "tray")


class Painter:
    """A canvas that covers `box`, in millimetres."""

    def __init__(self, box: Box, pixels_per_mm: float, background: str) -> None:
        self._left, self._top, width, height = box
        self._scale = pixels_per_mm * _OVERSAMPLING
        size = tuple(round(length * pixels_per_mm) * _OVERSAMPLING for length in (width, height))
        self._image = Image.new("RGB", (size[0], size[1]), background)
        self._draw = ImageDraw.Draw(self._image, "RGBA")

    def finish(self) -> Image.Image:
        return self._image.reduce(_OVERSAMPLING)

    def paint(self, shape: Shape) -> None:
        red, green, blue = ImageColor.getrgb(shape.colour)[:3]
        ink = (red, green, blue, round(255 * shape.opacity))
        lip = (255, 255, 255, 38) if shape.role in _HOLLOWS else None
        lip_width = round(0.35 * self._scale)
        if isinstance(shape, Disc):
            radius = shape.diameter_mm / 2 * self._scale
            self._draw.circle(self._pixel(shape.centre), radius, ink, lip, lip_width)
        elif isinstance(shape, Text):
            self._write(shape, ink)
        elif isinstance(shape, Polygon):
            points = [self._pixel(point) for point in shape.points]
            self._draw.polygon(points, ink)
            if lip:
                self._draw.line([*points, points[0]], lip, lip_width)
        else:
            points = [self._pixel(point) for point in shape.points]
            self._draw.line(points, ink, round(shape.width_mm * self._scale))
            for point in points:
                self._draw.circle(point, shape.width_mm * self._scale / 2 - 0.5, ink)

    def _pixel(self, point: Point) -> Point:
        return (point[0] - self._left) * self._scale, (point[1] - self._top) * self._scale

    def _write(self, text: Text, ink: tuple[int, int, int, int]) -> None:
        em = text.height_mm * self._scale
        font = ImageFont.load_default(em)
        half = round(font.getlength(text.text) / 2 + em)
        mask = Image.new("L", (2 * half, 2 * half))
        baseline = (half, half + em * CAPITAL_HEIGHT_EM / 2)
        ImageDraw.Draw(mask).text(baseline, text.text, ink[3], font, "ms", stroke_width=em / 45)
        x, y = self._pixel(text.centre)
        mask = mask.rotate(-text.turn_degrees, Image.Resampling.BILINEAR)
        self._image.paste(ink[:3], (round(x) - half, round(y) - half), mask)


@functools.cache
def piece_sprite(colour: str, pixels_per_mm: float) -> Image.Image:
    """A glossy piece and its shadow, lit from the far left, in the middle of a square."""
    radius = PIECE_DIAMETER_MM / 2 * pixels_per_mm
    side = 2 * round(1.5 * radius)
    y, x = (np.mgrid[:side, :side] - (side - 1) / 2) / radius
    distance = np.hypot(x, y)
    bevel = np.clip((distance - 0.62) / 0.38, 0, 1) ** 2
    shade = 1 - 0.10 * (x + y) - bevel * (0.22 + 0.20 * (x + y))
    gleam = 0.42 * np.exp(-((x + 0.36) ** 2 + (y + 0.44) ** 2) / 0.09) + 0.16 * bevel
    rgb = np.array(ImageColor.getrgb(colour)) * shade[..., None]
    rgb += (255 - rgb).clip(0) * gleam[..., None]
    cover = np.clip((1 - distance) * radius + 0.5, 0, 1) * 255
    body = Image.fromarray(np.dstack([rgb, cover]).clip(0, 255).astype(np.uint8))
    sprite = Image.new("RGBA", body.size)
    sprite.paste((0, 0, 0, 150), (round(radius / 8), round(radius / 5)), body)
    return Image.alpha_composite(sprite.filter(ImageFilter.GaussianBlur(radius / 8)), body)
