"""What a game is worth at the score, and when to double or take.

A cube that can be turned at exactly the right moment makes equity a straight line between the two
sides' take points. Real games jump past those points, so equity is a blend of that line and of
play with no cube (Rick Janowski's model). Equities and chances run from 0 to ONE here.
"""

from pitlight.games.backgammon.state import CENTRE, TOP_CUBE
from pitlight.viper import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Generator, Sequence

ONE = const(0x8000)
LONGEST_MATCH = const(11)
# A table holds the match-winning chance of every pair of needs, from 1 to LONGEST_MATCH. A need
# of 1 there means the Crawford game; row 0 has the trailer's chances after that game.
TABLE_ROW = const(12)
_MONEY_CUBE = const(8)  # Only a few redoubles matter, and ONE must hold a backgammon.
_POINT = const(680)


def _between(x: int, start: tuple[int, int], end: tuple[int, int]) -> int:
    """The second coordinate on the line through two points."""
    return start[1] + (end[1] - start[1]) * (x - start[0]) // max(1, end[0] - start[0])


class Outlook:
    """One side's view of the score. `needs` are its points to go and the other side's.

    With no table it is a single game, played for points; `headroom` is how many times over its
    stake can still grow.
    """

    def __init__(
        self, table: "Sequence[int] | None", needs: tuple[int, int], headroom: int = TOP_CUBE
    ) -> None:
        self._table = table
        self._needs = needs if table else (min(headroom, _MONEY_CUBE),) * 2

    def after(self, points: int) -> int:
        """The equity once this side has won so many points, or lost them if negative."""
        if not self._table:
            return ONE // 2 + _POINT * points
        own, other = self._needs[0] - max(0, points), self._needs[1] + min(0, points)
        if own <= 0 or other <= 0:
            return ONE * (own <= 0)
        if 1 in self._needs:
            return self._table[own] if other == 1 else ONE - self._table[other]
        return self._table[own * TABLE_ROW + other]

    def stakes(self, cube: int) -> "Sequence[int]":
        """What each of the network's outputs adds, where a win over a loss is 512."""
        won = [self.after(cube * multiple) for multiple in (1, 2, 3)]
        lost = [self.after(-cube * multiple) for multiple in (1, 2, 3)]
        swing = max(1, won[0] - lost[0])
        gains = (won[1] - won[0], won[2] - won[1], lost[1] - lost[0], lost[2] - lost[1])
        return [512] + [max(-1024, min(1024, 512 * gain // swing)) for gain in gains]

    def _ending(self, chances: "Sequence[int]", cube: int, side: int) -> tuple[int, int]:
        """The chance to win and the equity if that side, 0 for this one, is sure to win."""
        share = max(1, ONE - chances[0] if side else chances[0])
        gammons = min(share, chances[1 + 2 * side])
        backgammons = min(gammons, chances[2 + 2 * side])
        points = -cube if side else cube
        total = (share - gammons) * (self.after(points) >> 1)
        total += (gammons - backgammons) * (self.after(2 * points) >> 1)
        total += backgammons * (self.after(3 * points) >> 1)
        return (0 if side else ONE, total // share * 2)

    def _limits(
        self, chances: "Sequence[int]", cube: int
    ) -> "Generator[None, None, list[tuple[int, int]]]":
        """For each side, the chance to win and the equity at which its double is just dropped."""
        limits: list[tuple[int, int]] = []
        level = cube
        while level < max(self._needs):
            level *= 2
        while level >= cube:
            yield
            wins, losses = self._ending(chances, level, 0), self._ending(chances, level, 1)
            above, limits = limits, [wins, losses]
            for side, points in ((0, level), (1, -level)):
                if level < self._needs[side]:
                    cashed = self.after(points)
                    # After a take, only the other side holds the cube.
                    low = self._ending(chances, 2 * level, 1) if side else above[1]
                    high = above[0] if side else self._ending(chances, 2 * level, 0)
                    point = _between(cashed, (low[1], low[0]), (high[1], high[0]))
                    limits[side] = (max(0, min(ONE, point)), cashed)
                    yield
            level //= 2
        return limits

    def equity(
        self, chances: "Sequence[int]", cube: int, owner: int, liveliness: int
    ) -> "Generator[None, None, int]":
        """`owner` is 0 for this side, 1 or CENTRE. `liveliness` is the cube's weight in percent."""
        limits = yield from self._limits(chances, cube)
        yield
        wins, losses = self._ending(chances, cube, 0), self._ending(chances, cube, 1)
        high = limits[0] if owner in (0, CENTRE) else wins
        low = limits[1] if owner else losses
        share = chances[0]
        if share > high[0]:
            low, high = high, wins
        elif share < low[0]:
            low, high = losses, low
        live, dead = _between(share, low, high), _between(share, losses, wins)
        return (live * liveliness + dead * (100 - liveliness)) // 100
