"""Turns a drawing into pixels. Its SVG is rendered by resvg, so no shape is drawn twice."""

import io
import tempfile
from collections.abc import Iterable
from pathlib import Path

import resvg_py
from PIL import Image, ImageFont

from pitlight_hardware import drawing


def rasterise(
    shapes: Iterable[drawing.Shape],
    box: drawing.Box,
    pixels_per_mm: float,
    background: str,
    boldness_em: float = 0.045,
) -> Image.Image:
    """The letters are in the font that Pillow carries, so every computer draws the same picture.

    That font has no bold face, so each letter gets an outline that is `boldness_em` wide.
    """
    font = ImageFont.load_default(1)
    assert isinstance(font, ImageFont.FreeTypeFont)
    size = (round(box[2] * pixels_per_mm), round(box[3] * pixels_per_mm))
    whole_pixels = (box[0], box[1], size[0] / pixels_per_mm, size[1] / pixels_per_mm)
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "font.ttf").write_bytes(font.font_bytes)
        png = resvg_py.svg_to_bytes(
            drawing.svg(shapes, whole_pixels),
            background=background,
            dpi=25.4 * pixels_per_mm,
            style_sheet=f"text {{ stroke: currentColor; stroke-width: {boldness_em}em }}",
            skip_system_fonts=True,
            font_dirs=[folder],
            sans_serif_family=font.getname()[0],
        )
    return Image.open(io.BytesIO(png)).convert("RGB")
