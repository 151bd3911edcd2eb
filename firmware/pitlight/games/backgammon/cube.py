"""What a game is worth at the score. Equities and chances run from 0 to ONE here."""

from pitlight.games.backgammon.state import TOP_CUBE
from pitlight.viper import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence

ONE = const(0x8000)
LONGEST_MATCH = const(11)
# A table holds the match-winning chance of every pair of needs, from 1 to LONGEST_MATCH. A need
# of 1 there means the Crawford game; row 0 has the trailer's chances after that game.
TABLE_ROW = const(12)
_MONEY_CUBE = const(8)  # Only a few redoubles matter, and ONE must hold a backgammon.
_POINT = const(680)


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
