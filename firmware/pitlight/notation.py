"""Rolls and KEY=VALUE pairs as text, the same in saves, on the link and on the command line."""

from pitlight.errors import InputError
from pitlight.viper import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterable

_FACES = ("1", "2", "3", "4", "5", "6")


def roll_text(roll: tuple[int, ...]) -> str:
    return ",".join(map(str, roll))


def parse_roll(text: str, dice: int) -> tuple[int, ...]:
    if not dice:
        raise InputError("this game has no dice")
    faces = [face.strip() for face in text.split(",")]
    if len(faces) != dice or any(face not in _FACES for face in faces):
        example = roll_text((3, 4)[:dice])
        raise InputError(f"malformed roll {text[:40]!r}: give it like {example}, from 1 to 6")
    return tuple(map(int, faces))


def pairs_text(pairs: dict[str, str]) -> str:
    return " ".join(f"{key}={pairs[key]}" for key in sorted(pairs))


def parse_pairs(words: "Iterable[str]") -> dict[str, str]:
    pairs = {}
    for word in words:
        parts = word.lower().split("=")
        if len(parts) != 2:
            raise InputError(f"{word[:40]!r} is not KEY=VALUE")
        pairs[parts[0].strip()] = parts[1].strip()
    return pairs
