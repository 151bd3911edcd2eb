"""Judges positions and finds the best plays of a roll, yielding between pieces of work.

Chances are the network's five outputs. Stakes say what each of
them is worth, in 256ths of a point, so that one search serves every match score.
"""

from array import array

from pitlight.games.backgammon import tree
from pitlight.games.backgammon.moves import DIE_SHIFT, SLOT_SHIFT
from pitlight.games.backgammon.network import CERTAIN, Network, aim, chance
from pitlight.games.backgammon.state import (
    BAR,
    CHECKERS,
    DICE,
    OFF,
    SLOTS,
    USES,
    WAITING,
    loss_multiple,
)
from pitlight.viper import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Generator, Sequence

    Five = Sequence[int]

_OUTPUTS = const(5)
# Work is counted in checkers moved. Other jobs are charged this much.
_PAUSE_WORK = const(2)
_ROLL_WORK = const(16)
_SET_UP_WORK = const(60)
MOST_WORK = const(9500)  # One decision on the board may take this much.


def turned(five: "Five") -> "Five":
    """The other side's chances."""
    return (CERTAIN - five[0], five[3], five[4], five[1], five[2])


def worth(chances: "Five", stakes: "Five") -> int:
    """In points times CERTAIN, counted from a plain loss."""
    total = 0
    for output in range(_OUTPUTS):
        total += chances[output] * stakes[output] >> 8
    return total


def is_race(state: bytes) -> bool:
    """Whether the two sides have passed each other."""
    own, other = state[:WAITING].rstrip(b"\0"), state[WAITING:SLOTS].rstrip(b"\0")
    return len(own) + len(other) - 2 <= BAR


class Search:
    def __init__(self) -> None:
        self.network = Network()
        self._walk = array("i", range(tree.WALK_WORDS))
        self._board = bytearray()  # the state that was last judged, which a walk moves checkers on
        self._spent = 0

    def prepare(self, state: bytes) -> "Generator[None, None, None]":
        """Start on a decision, with the network for its kind of position."""
        self._spent = 0
        return self.network.load(is_race(state))

    def judge(self, state: "bytes | bytearray") -> "Generator[None, None, Five]":
        """The chances of the state's first side, if its move ends here."""
        self._board[:] = state
        self._spent += _SET_UP_WORK
        yield
        yield from self.network.follow(state)
        yield
        chances = [0] * _OUTPUTS
        self._add_chances(chances, 1, 0, state[OFF])
        return chances

    def _add_chances(self, totals: list[int], times: int, level: int, borne_off: int) -> None:
        if borne_off == CHECKERS:
            for output in range(loss_multiple(self._board, WAITING)):
                totals[output] += times * CERTAIN
            return
        # A side with a checker off can lose no gammon.
        work, table = self.network.work, self.network.table
        totals[0] += times * chance(work, table, level, 0)
        for output in range(3 if self._board[WAITING + OFF] else 1, 3 if borne_off else _OUTPUTS):
            totals[output] += times * chance(work, table, level, output)

    def _set_up(self, state: "bytes | bytearray", stakes: "Five") -> "Generator[None, None, None]":
        """Rank moves from here by the slope of their worth, which is one output to compute."""
        chances = yield from self.judge(state)
        yield
        slopes = [
            (share * (CERTAIN - share) >> 15) * stake for share, stake in zip(chances, stakes)
        ]
        slopes[0] += stakes[0]  # When all is decided, it still plays to win.
        total = sum(map(abs, slopes)) + 255 >> 8
        yield
        for output in range(_OUTPUTS):
            aim(self.network.work, self.network.table, output, slopes[output] // total)
        yield

    def _explore(self) -> None:
        self._spent += tree.explore(self._walk, self._board, self.network.work) + _PAUSE_WORK

    def best_plays(
        self, state: "bytes | bytearray", stakes: "Five", room: int
    ) -> "Generator[None, None, list[tuple[int, list[int]]]]":
        """(score, hops) of the best few plays of the dice that are left, the best first.

        A hop is the die and slot of a step. Where nothing can move, the one play has no hops.
        """
        dice = [state[DICE]] * state[USES] + [state[DICE + 1]] * state[USES + 1]
        plays = []
        if dice:
            yield from self._set_up(state, stakes)
            dice.sort(reverse=True)
            walk = self._walk
            tree.begin(walk, self._board, dice[0], dice[-1], len(dice), room)
            while walk[tree.UNFINISHED]:
                self._explore()
                yield
            for place in range(walk[tree.KEPT]):
                path, hops = walk[tree.PATHS + place], []
                for die in reversed(dice) if path & tree.LOW_FIRST else dice:
                    if path & 31:
                        hops.append((path & 31) << SLOT_SHIFT | die << DIE_SHIFT)
                    path >>= 5
                plays.append((walk[tree.SCORES + place], hops))
                yield
        return plays or [(0, [])]

    def look_ahead(
        self, state: "bytes | bytearray", stakes: "Five", most_work: int
    ) -> "Generator[None, None, Five | None]":
        """The chances of the side on roll, over its best play of all 36 rolls.

        None if the decision's work would pass `most_work`.
        """
        yield from self._set_up(state, stakes)
        walk = self._walk
        totals = [0] * _OUTPUTS
        for high in range(1, 7):
            for low in range(1, high + 1):
                ways = 1 if high == low else 2
                tree.begin(walk, self._board, high, low, 4 // ways, 1)
                while walk[tree.UNFINISHED]:
                    if self._spent > most_work:
                        return None
                    self._explore()
                    yield
                self._spent += _ROLL_WORK
                if walk[tree.KEPT]:
                    self._add_chances(totals, ways, tree.BEST_LEVEL, walk[tree.BEST_OFF])
                else:
                    self._add_chances(totals, ways, 0, state[OFF])
                yield
        return [total // 36 for total in totals]
