"""The small pictures of pieces and lights that are pasted onto a picture of the board."""

import functools

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageColor, ImageFilter

from pitlight_hardware.dimensions import LIGHT_WINDOW_DIAMETER_MM, PIECE_DIAMETER_MM
from pitlight_sim.pictures import appearance


@functools.cache
def piece_sprite(colour: str, pixels_per_mm: float) -> Image.Image:
    """Draws a glossy piece and its shadow, lit from the far left, in the middle of a square."""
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


@functools.lru_cache(maxsize=2048)
def light_sprite(glow: tuple[int, ...], scale: float) -> Image.Image:
    """Draws a lit window in its halo. It gets whiter as it brightens."""
    side = 2 * round(appearance.HALO_RADIUS_MM * scale)
    distance_mm: NDArray[np.float64] = np.hypot(*(np.mgrid[:side, :side] - (side - 1) / 2)) / scale
    hue, brightness = np.array(glow[:3]), glow[3] / 255
    window = np.clip((LIGHT_WINDOW_DIAMETER_MM / 2 - distance_mm) * scale + 1, 0, 1)
    halo = np.clip(1 - distance_mm / appearance.HALO_RADIUS_MM, 0, 1) ** 2.4 * brightness
    core = np.exp(-((distance_mm / 1.6) ** 2)) * brightness**2
    rgb = hue * np.maximum(window * brightness**0.7, halo)[..., None]
    return Image.fromarray((rgb + (255 - rgb) * core[..., None]).astype(np.uint8))
