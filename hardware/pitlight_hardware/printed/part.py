"""A part as the printer gets it: on the bed, as an STL file, with its weight."""

from dataclasses import dataclass

import numpy as np
from manifold3d import Manifold
from numpy.typing import NDArray

from pitlight_hardware.printed import fit

Floats = NDArray[np.float64]

STL_FACET = np.dtype([("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("spare", "<u2")])
_STL_HEADER = b"Pitlight, millimetres".ljust(80)
_FINEST_MM = 0.002  # closer corners could fall together in an STL file's 32-bit numbers

# The guide's print settings.
_PLA_G_PER_MM3 = 1.24e-3
_SKIN_MM = 3 * fit.LAYER_MM
_PERIMETERS_MM = 0.85


def triangles(solid: Manifold) -> Floats:
    """The result is indexed by triangle, corner and axis."""
    mesh = solid.to_mesh64()
    return np.asarray(mesh.vert_properties[:, :3][mesh.tri_verts])


def area_vectors(corners: Floats) -> Floats:
    """Returns each triangle's outward normal, as long as its area."""
    return np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]) / 2


def unit_normals(corners: Floats) -> Floats:
    vectors = area_vectors(corners)
    return np.asarray(vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-12))


@dataclass(frozen=True)
class Part:
    name: str
    solid: Manifold
    count: int = 1
    face_down: bool = False
    infill: float = 0.1

    @property
    def file_name(self) -> str:
        return f"{self.name}.stl"

    def on_bed(self) -> Manifold:
        """Moves the part to the origin of a printer's right-handed axes."""
        solid = self.solid.mirror((0, 0, 1) if self.face_down else (0, 1, 0))
        return solid.translate(-np.array(solid.bounding_box()[:3])).simplify(_FINEST_MM)

    def stl(self) -> bytes:
        corners = triangles(self.on_bed())
        facets = np.zeros(len(corners), STL_FACET)
        facets["normal"], facets["corners"] = unit_normals(corners), corners
        return _STL_HEADER + len(facets).to_bytes(4, "little") + facets.tobytes()

    def grams(self) -> float:
        """Weighs all its copies, as solid skins and walls with infill inside them."""
        areas = area_vectors(triangles(self.solid))
        flat_mm2, upright_mm2 = np.abs(areas[:, 2]).sum(), np.hypot(*areas.T[:2]).sum()
        volume: float = self.solid.volume()
        shell = min(volume, float(flat_mm2 * _SKIN_MM + upright_mm2 * _PERIMETERS_MM))
        return self.count * (shell + (volume - shell) * self.infill) * _PLA_G_PER_MM3
