"""Reads what `notation` writes, as people type it."""

from pitlight.errors import InputError


def parse_roll(text: str, dice: int) -> tuple[int, ...]:
    if not dice:
        raise InputError("this game has no dice")
    faces = [face.strip() for face in text.split(",")]
    if len(faces) != dice or any(face not in list("123456") for face in faces):
        example = "3,4"[: 2 * dice - 1]
        raise InputError(f"malformed roll {text[:40]!r}: give it like {example}, from 1 to 6")
    return tuple(map(int, faces))


def parse_pairs(words: list[str]) -> dict[str, str]:
    pairs = {}
    for word in words:
        parts = word.lower().split("=")
        if len(parts) != 2:
            raise InputError(f"{word[:40]!r} is not KEY=VALUE")
        pairs[parts[0].strip()] = parts[1].strip()
    return pairs
