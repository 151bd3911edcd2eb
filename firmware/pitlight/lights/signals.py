"""What a light can say. Each signal has its own rhythm, so that none rests on hue alone."""

from pitlight.viper import const

FAINT = const(1)  # steady and dim: where a piece came from, a spent die, a point scored
STEADY = const(2)  # a piece may land here; the last stone; a die; a good move
BREATHE = const(3)  # this piece can move; press Go
PUT = const(4)  # fills up, again and again
TAKE = const(5)  # drains away, again and again
WRONG = const(6)  # blinks hard
CAPTURE = const(7)  # a heartbeat
AGAIN = const(8)  # a quick shimmer: another move or a bonus
FAIR = const(9)  # mostly on
POOR = const(10)  # mostly off
TWO = const(11)  # unseen pieces: winks count a stack
THREE = const(12)
FOUR = const(13)
SPARKLE = const(14)  # each cell in its own time: a celebration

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
