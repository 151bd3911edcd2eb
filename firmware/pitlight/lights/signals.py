"""What a light can say. Each signal has its own rhythm, so that none rests on hue alone."""

from pitlight.viper import const

FAINT = const(1)  # It is dim, for where a piece came from, a spent die or a point scored.
STEADY = const(2)  # It marks a landing, the last stone, a die or a good move.
BREATHE = const(3)  # It marks a piece that can move, or asks for Go.
PUT = const(4)  # It fills up, again and again.
TAKE = const(5)  # It drains away, again and again.
WRONG = const(6)  # It blinks hard.
CAPTURE = const(7)  # It beats like a heart.
AGAIN = const(8)  # It shimmers, for another move or a bonus.
FAIR = const(9)  # It is mostly on.
POOR = const(10)  # It is mostly off.
TWO = const(11)  # These three wink, to count pieces that sensors cannot see.
THREE = const(12)
FOUR = const(13)
SPARKLE = const(14)  # Each cell flashes in its own time, to celebrate.

PHASES = const(64)
PHASE_MS = const(25)


def _level(signal: int, phase: int) -> int:
    """From 0 to 255. Every signal is lit at phase 0, so that a new scene shows at once."""
    half = phase % 32
    if signal == FAINT:
        return 56
    if signal == BREATHE:
        return 40 + abs(phase - 32) * 4
    if signal == PUT:
        return 70 + half * 6 if half < 28 else 0
    if signal == TAKE:
        return max(0, 240 - half * 9)
    if signal == WRONG:
        return 255 if phase % 16 < 8 else 0
    if signal == CAPTURE:
        return 255 if half < 4 or 8 <= half < 12 else 48
    if signal == AGAIN:
        return 95 + abs(phase % 8 - 4) * 40
    if signal == FAIR:
        return 200 if phase < 44 else 0
    if signal == POOR:
        return 255 if phase < 10 else 16
    if TWO <= signal <= FOUR:
        return 0 if phase % 12 >= 8 and phase // 12 < signal - TWO + 2 else 120
    if signal == SPARKLE:
        return max(0, 255 - phase * 24, 200 - abs(phase - 26) * 30)
    return 255 if signal else 0


WAVES = bytes(_level(signal, phase) for signal in range(SPARKLE + 1) for phase in range(PHASES))
del _level  # The chip has a use for its room.


def mark(signal: int, colour: int) -> int:
    """One cell of a scene."""
    return colour << 4 | signal
