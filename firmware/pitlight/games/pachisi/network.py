"""Rates a position with a small network, in integers.

The network gives each seat a strength, and the seats' odds of winning go as two to the power of
their strengths. A seat's *lead* is its strength less its rivals'. Both are in 256ths of a doubling.
"""

from pitlight.games.pachisi.features import ROWS, describe_seat
from pitlight.games.pachisi.moves import HOME, MOVER, OVER
from pitlight.viper import const, micropython, ptr8, ptr16, ptr32

# networks.bin holds HEADER, the network for two players, and the one for more. Each has a 16-bit
# weight for each row and unit, and then one from each unit to the strength.
HEADER = b"\x01"
UNITS = const(16)
WEIGHTS = (ROWS + 1) * UNITS
WEIGHT_ZERO = const(0x8000)

DOUBLING = const(256)
WON = const(256 * DOUBLING)
CERTAIN = const(0x10000)


@micropython.viper
def strength(weights: ptr16, at: int, inputs: ptr32, count: int) -> int:
    """`at` is where the units' own weights start. It is then reused, because it has a register."""
    output = at
    offset = 0
    index = count
    while index:
        index -= 1
        offset -= (inputs[index] & 0xFF) * WEIGHT_ZERO
    total = unit = 0
    # It takes four units at a time, so that each input is unpacked a quarter as often.
    while unit ^ UNITS:
        first = second = third = fourth = offset
        index = count
        while index:
            index -= 1
            amount = inputs[index]
            at = (amount >> 8) * UNITS + unit
            amount &= 0xFF
            first = weights[at] * amount + first
            second = weights[at + 1] * amount + second
            third = weights[at + 2] * amount + third
            fourth = weights[at + 3] * amount + fourth
        at = output + unit
        unit += 4
        if first > 0:
            total += (weights[at] - WEIGHT_ZERO) * (first >> 7)
        if second > 0:
            total += (weights[at + 1] - WEIGHT_ZERO) * (second >> 7)
        if third > 0:
            total += (weights[at + 2] - WEIGHT_ZERO) * (third >> 7)
        if fourth > 0:
            total += (weights[at + 3] - WEIGHT_ZERO) * (fourth >> 7)
    return total >> 11


@micropython.viper
def rate_seat(position: object, seat: int, scratch: object, weights: object) -> int:
    """The seat's strength. `scratch` takes the inputs."""
    held = ptr8(position)
    if held[int(MOVER)] == int(OVER):
        return WON if held[4 * seat] == int(HOME) else 0 - WON
    count = describe_seat(position, scratch, seat)
    return int(strength(weights, int(ROWS) * UNITS, scratch, count))


def joined(first: int, second: int) -> int:
    """The strength of two seats together: the greater, and up to a doubling if they are close."""
    closeness = max(0, 4 * DOUBLING - abs(first - second))
    return max(first, second) + (closeness * closeness >> 12)


@micropython.viper
def winning_chance(advantage: int) -> int:
    """A lead as a share of CERTAIN."""
    size = advantage if advantage > 0 else 0 - advantage
    if size >= 15 * DOUBLING:
        return CERTAIN if advantage > 0 else 0
    part = size & 0xFF
    odds = (256 + (part * (168 + (88 * part >> 8)) >> 8)) << (size >> 8)  # in 256ths
    smaller = 256 * CERTAIN // (256 + odds)
    return CERTAIN - smaller if advantage > 0 else smaller
