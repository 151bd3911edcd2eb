"""Rolls and KEY=VALUE pairs as text, the same in saves, on the link and on the command line."""


def roll_text(roll: tuple[int, ...]) -> str:
    return ",".join(map(str, roll))


def pairs_text(pairs: dict[str, str]) -> str:
    return " ".join(f"{key}={pairs[key]}" for key in sorted(pairs))
