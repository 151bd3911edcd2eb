"""The overlay: A's side in amber, B's in teal, with arrows the way the stones go round."""

from collections.abc import Iterator

from pitlight_hardware.art.markings import Area, Label, Line, Marking, box

GROUND = "#24160e"

# Neighbouring bins touch, so they take turns at two tones.
_A_TONES = ("#7a3f12", "#59290a")
_B_TONES = ("#0f5a60", "#093e45")
_A_INK, _B_INK = "#f2b866", "#86dbe0"


def _markings() -> Iterator[Marking]:
    for index in range(6):
        near, far = 3 + 2 * index, 13 - 2 * index
        yield Area(box(near + 0.02, 9, 1.96, 8), _A_TONES[index % 2], 0.3)
        yield Area(box(far + 0.02, 0, 1.96, 8), _B_TONES[index % 2], 0.3)
        yield Label(str(1 + index), (near + 1, 8.75), _A_INK, 0.36)
        yield Label(str(7 + index), (far + 1, 8.25), _B_INK, 0.36, 180)
    yield Area(box(16, 0, 2, 17), _A_TONES[0], 0.3)
    yield Area(box(0, 0, 2, 17), _B_TONES[0], 0.3)
    yield Label("A", (19, 15.5), _A_INK, 1.0)
    yield Label("B", (-1, 1.5), _B_INK, 1.0, 180)
    yield Line(((15.5, 15), (15.5, 2)), _A_INK, 0.1, arrow=True)
    yield Line(((2.5, 2), (2.5, 15)), _B_INK, 0.1, arrow=True)
    for index in range(5):
        near, far = 5 + 2 * index, 13 - 2 * index
        yield Line(((near - 0.4, 8.75), (near + 0.4, 8.75)), _A_INK, 0.05, arrow=True)
        yield Line(((far + 0.4, 8.25), (far - 0.4, 8.25)), _B_INK, 0.05, arrow=True)


MARKINGS = tuple(_markings())
