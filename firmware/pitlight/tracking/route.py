"""What the board may look like while hands sow or capture their way to a result."""

from pitlight.viper import micropython, ptr8


@micropython.viper
def widen(least: object, most: object, counts: object) -> int:
    """Move two bounds apart until an arrangement lies between them."""
    low = ptr8(least)
    high = ptr8(most)
    index = int(len(counts))  # type: ignore[arg-type]
    while index:
        index -= 1
        count = ptr8(counts)[index]
        if count < low[index]:
            low[index] = count
        if count > high[index]:
            high[index] = count
    return 0


def span(arrangements: list[bytearray], emptied: list[int]) -> tuple[bytearray, bytearray]:
    """The fewest and the most pieces that each place holds on the way through arrangements."""
    least, most = bytearray(arrangements[0]), bytearray(arrangements[0])
    for counts in arrangements[1:]:
        widen(least, most, counts)
    for place in emptied:
        least[2 * place] = least[2 * place + 1] = 0
    return least, most


class Route:
    """Hands go from `start` through each of `goals`, and may clear the `emptied` places."""

    def __init__(self, start: bytearray, goals: list[bytearray], emptied: list[int]) -> None:
        self.start = start
        self.goals = goals
        self.least, self.most = span([start] + goals, emptied)
