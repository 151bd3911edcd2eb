"""The pictures of the build guide, drawn from the meshes."""

import io
from collections.abc import Callable, Iterator
from functools import partial

from manifold3d import Manifold
from PIL import Image, ImageColor

from pitlight import colours, games, grid
from pitlight_hardware import artwork, mounting
from pitlight_hardware import dimensions as size
from pitlight_hardware.printed import case, fit, overlay, pieces, pod
from pitlight_hardware.printed.render import Scene, render
from pitlight_hardware.printed.shapes import centred, disc, prism, rectangle, stroke
from pitlight_hardware.printed.stand_ins import controller, tile
from pitlight_host.inventory import inventory

Painted = tuple[Manifold, str]

_CASE_INKS = ("#8d99a6", "#a9b3bd", "#a9b3bd", "#8d99a6", "#b9a88f")
_WHITE, _DARK, _BOARD, _SPACER, _MAGNET = "#efeadc", "#3c4656", "#2c7a4b", "#e2a23b", "#d0342c"
_CABLE_INKS = {"ROWS": "#d9534f", "COLUMNS": "#3b7dd8"}


def _piece_ink(colour: int) -> str:
    """A piece is drawn a little paler than its colour, so that shading shows."""
    return "rgb({},{},{})".format(
        *(50 + 3 * c // 4 for c in ImageColor.getrgb(colours.NAMES[colour]))
    )


def _tray() -> list[Painted]:
    return [(part.solid, ink) for part, ink in zip(case.tray_parts(), _CASE_INKS, strict=True)]


def _two_tone(solid: Manifold) -> Iterator[Painted]:
    upper, lower = solid.split_by_plane((0, 0, 1), overlay.WHITE_TOP_Z_MM + 0.02)
    middle, lower = lower.split_by_plane((0, 0, 1), overlay.WHITE_BOTTOM_Z_MM + 0.02)
    yield from ((upper, _DARK), (middle, _WHITE), (lower, _DARK))


def _cables() -> Image.Image:
    scene = _tray()
    for index, cable in enumerate(mounting.CABLES):
        kind = "ROWS" if cable.end.name == "LEFT" else "COLUMNS"
        z_mm = case.RIB_TOP_Z_MM + index / 2
        scene.append((prism(stroke(cable.route_mm, 6), z_mm, z_mm + 0.4), _CABLE_INKS[kind]))
        scene += [(prism(disc(e.at_mm, 11), -8, -7), "#333") for e in (cable.start, cable.end)]
    return render(scene, 1000, 25)


def _boards() -> Image.Image:
    """Draws the boards with the near right tile left out and the pod's lid lifted."""
    scene = [*_tray(), (controller(), _BOARD)]
    for place in case.TILE_PLACES[:-1]:
        at = (*mounting.on_tile(*place, (0, 0)), 0)
        scene += [(tile().translate(at), _BOARD), (case.spacer().translate(at), _SPACER)]
    for part in pod.parts():
        scene.append((part.solid.translate((0, 0, 150 if part.face_down else 50)), "#c3c9d1"))
    return render(scene, 1100, 45, 18)


def _finished() -> Image.Image:
    """Draws the board set up for the game that seats the most players."""
    game = max(map(games.load, games.names()), key=lambda game: max(game.player_counts))
    start = game.start(max(game.player_counts), 0)
    scene = [*_tray(), (controller(), "#111"), *_two_tone(overlay.whole(game.name))]
    scene += [(part.solid, "#c3c9d1") for part in pod.parts()]
    for (place, colour), count in inventory(game, start).items():
        first = game.layout.first_cell[place]
        for cell in game.layout.cells[first : first + count]:
            at = (*artwork.cell_centre_mm(cell), fit.DIMPLE_FLOOR_Z_MM)
            scene.append((pieces.piece(colour).translate(at), _piece_ink(colour)))
    return render(scene, 1200, 48, 18)


def _magnet() -> Manifold:
    top_mm = size.PIECE_WALL_MM + size.MAGNET_HEIGHT_MM
    return prism(disc((0, 0), size.MAGNET_DIAMETER_MM), size.PIECE_WALL_MM, top_mm)


def _pieces() -> Image.Image:
    """Draws each colour, and in front the jig, a print at its pause and a piece cut open."""
    scene = [
        (pieces.piece(colour).translate((16 * index, 0, 0)), _piece_ink(colour))
        for index, colour in enumerate(pieces.LOBES)
    ]
    white = pieces.piece(colours.WHITE)
    paused, opened = (
        white.trim_by_plane((0, 0, -1), 0.01 - pieces.PAUSE_MM),
        white.trim_by_plane((0, -1, 0), 0),
    )
    for solid, x_mm in ((paused, 80), (opened, 96)):
        scene += [
            (solid.translate((x_mm, 24, 0)), _WHITE),
            (_magnet().translate((x_mm, 24, 0)), _MAGNET),
        ]
    return render([*scene, (pieces.jig().translate((1, 24, 0)), _SPACER)], 1100, 42)


def _cut_through() -> Image.Image:
    """Cuts along the diagonal of one cell, through its sensor and its light."""
    name = max(games.names(), key=lambda name: len(artwork.window_cells(name)))
    x, y = artwork.cell_centre_mm(min(games.module(name, "layout").LAYOUT.cells) + grid.SIDE + 1)
    corner = (x - x % mounting.TILE_PITCH_MM, y - y % mounting.TILE_PITCH_MM, 0)
    seat = (x, y, fit.DIMPLE_FLOOR_Z_MM)
    layers: Scene = [
        (tile().translate(corner), _BOARD),
        (prism(centred((x, y), (1.1, 1.4)), 0, 0.41), "#111"),
        (case.spacer().translate(corner), _SPACER),
        *_two_tone(overlay.whole(name)),
        (pieces.piece(colours.BLUE).translate(seat), _piece_ink(colours.BLUE)),
        (_magnet().translate(seat), _MAGNET),
    ]
    slab = prism(rectangle(-13, -0.2, 22, 0), -mounting.BOARD_THICKNESS_MM, 20)
    return render(
        [(s.translate((-x, -y, 0)).rotate((0, 0, -45)) ^ slab, ink) for s, ink in layers], 800, 90
    )


def _overlay(name: str) -> Image.Image:
    return render([each for part in overlay.parts(name) for each in _two_tone(part.solid)], 900, 0)


def png(picture: Image.Image) -> bytes:
    file = io.BytesIO()
    picture.quantize(128, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE).save(file, "PNG")
    return file.getvalue()


def painters() -> dict[str, Callable[[], Image.Image]]:
    """Returns the function that draws each picture, by file name."""
    drawn: dict[str, Callable[[], Image.Image]] = {
        "finished": _finished,
        "cables": _cables,
        "boards": _boards,
        "pieces": _pieces,
        "section": _cut_through,
    }
    drawn |= {f"overlay-{name}": partial(_overlay, name) for name in games.names()}
    return {f"build-{name}.png": painter for name, painter in drawn.items()}
