"""Judges positions and finds the best plays of a roll, yielding between slices of work.

A board is a state's 52 slots. Chances are the network's five outputs. Stakes say what each of
them is worth, in 256ths of a point, so that one search serves every match score.
"""

from array import array

from pitlight import games
from pitlight.games.backgammon.moves import DIE_SHIFT, SLOT_SHIFT
from pitlight.games.backgammon.network import (
    BEST_LEVEL,
    BIAS_LEVEL,
    CERTAIN,
    OUTPUTS,
    ROW_WORDS,
    SUM_WORDS,
    TABLE_LENGTH,
    WORK_WORDS,
    ZERO_ROW,
    add_side,
    aim,
    chance,
    copy_sums,
)
from pitlight.games.backgammon.scoring import loss_multiple
from pitlight.games.backgammon.state import BAR, CHECKERS, DICE, OFF, SLOTS, USES, WAITING
from pitlight.games.backgammon.tree import (
    BEST_OFF,
    KEPT,
    LOW_FIRST,
    PATHS,
    SCORES,
    UNFINISHED,
    WALK_WORDS,
    begin,
    explore,
)
from pitlight.viper import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Generator, Sequence

    Five = Sequence[int]

_READ_WORDS = const(256)
# Work is counted in calls of network.shift; these are the rest of it, in that unit.
_SLICE_WORK = const(2)
_ROLL_WORK = const(16)
_SET_UP_WORK = const(60)


def turned(five: "Five") -> "Five":
    """The other side's chances."""
    return (CERTAIN - five[0], five[3], five[4], five[1], five[2])


def worth(chances: "Five", stakes: "Five") -> int:
    """In points times CERTAIN, counted from a plain loss."""
    return sum(share * stake >> 8 for share, stake in zip(chances, stakes))


def is_race(state: bytes) -> bool:
    """Whether the two sides have passed each other."""
    own, other = state[:WAITING].rstrip(b"\0"), state[WAITING:SLOTS].rstrip(b"\0")
    return len(own) + len(other) - 2 <= BAR


def _words(count: int) -> "array[int]":
    return array("i", range(count))  # sized at once, with no second buffer to copy from


class Search:
    def __init__(self) -> None:
        self._own_rows = _words((ZERO_ROW + 1) * ROW_WORDS)
        self._other_rows = _words((ZERO_ROW + 1) * ROW_WORDS)
        self._table = array("H", range(TABLE_LENGTH))
        self._work = _words(WORK_WORDS)
        self._walk = _words(WALK_WORDS)
        self._board = bytearray(SLOTS)
        self._loaded = ""
        self.spent = 0

    def prepare(self, state: bytes) -> "Generator[None, None, None]":
        """Start on a decision, with the network for its kind of position."""
        self.spent = 0
        yield
        wanted = "race.bin" if is_race(state) else "contact.bin"
        yield
        if wanted == self._loaded:
            return
        self._loaded = ""
        with open(games.table_path("backgammon", wanted), "rb") as file:
            biases = memoryview(self._work)[-SUM_WORDS:]
            for words in (self._own_rows, self._other_rows, biases, self._table):
                for start in range(0, len(words), _READ_WORDS):
                    yield
                    file.readinto(memoryview(words)[start : start + _READ_WORDS])
        self._loaded = wanted

    def judge(self, state: "bytes | bytearray") -> "Generator[None, None, Five]":
        """The chances of the state's first side, if its move ends here."""
        self._board[:] = state[:SLOTS]
        self.spent += _SET_UP_WORK
        yield
        copy_sums(self._work, BIAS_LEVEL, 0)
        add_side(self._work, self._own_rows, self._board, 0)
        yield
        add_side(self._work, self._other_rows, self._board, WAITING)
        yield
        chances = [0] * OUTPUTS
        self._add_chances(chances, 1, 0, state[OFF])
        return chances

    def _add_chances(self, totals: list[int], times: int, level: int, borne_off: int) -> None:
        if borne_off == CHECKERS:
            for output in range(loss_multiple(self._board, WAITING)):
                totals[output] += times * CERTAIN
            return
        # A side with a checker off can lose no gammon.
        work, table = self._work, self._table
        totals[0] += times * chance(work, table, level, 0)
        for output in range(3 if self._board[WAITING + OFF] else 1, 3 if borne_off else OUTPUTS):
            totals[output] += times * chance(work, table, level, output)

    def set_up(self, state: "bytes | bytearray", stakes: "Five") -> "Generator[None, None, None]":
        """Rank moves from here by the slope of their worth: one output to compute, not five."""
        chances = yield from self.judge(state)
        yield
        slopes = [
            (share * (CERTAIN - share) >> 15) * stake for share, stake in zip(chances, stakes)
        ]
        slopes[0] += stakes[0]  # when all is decided, still play to win
        total = sum(map(abs, slopes)) + 255 >> 8
        yield
        for output in range(OUTPUTS):
            aim(self._work, self._table, output, slopes[output] // total)
        yield

    def _explore(self) -> None:
        done = explore(self._walk, self._board, self._work, self._own_rows, self._other_rows)
        self.spent += done + _SLICE_WORK

    def best_plays(
        self, state: "bytes | bytearray", stakes: "Five", room: int
    ) -> "Generator[None, None, list[tuple[int, list[int]]]]":
        """(score, hops) of the best few plays of the dice that are left, the best first.

        A hop is the die and slot of a step. Where nothing can move, the one play has no hops.
        """
        dice = [state[DICE]] * state[USES] + [state[DICE + 1]] * state[USES + 1]
        plays = []
        if dice:
            yield from self.set_up(state, stakes)
            dice.sort(reverse=True)
            walk = self._walk
            begin(walk, self._board, dice[0], dice[-1], len(dice), room)
            while walk[UNFINISHED]:
                self._explore()
                yield
            for place in range(walk[KEPT]):
                path, hops = walk[PATHS + place], []
                for die in reversed(dice) if path & LOW_FIRST else dice:
                    if path & 31:
                        hops.append((path & 31) << SLOT_SHIFT | die << DIE_SHIFT)
                    path >>= 5
                plays.append((walk[SCORES + place], hops))
                yield
        return plays or [(0, [])]

    def look_ahead(
        self, state: "bytes | bytearray", stakes: "Five", most_work: int
    ) -> "Generator[None, None, Five | None]":
        """The chances of the side on roll, over its best play of all 36 rolls.

        None if the decision's work would pass `most_work`.
        """
        yield from self.set_up(state, stakes)
        walk = self._walk
        totals = [0] * OUTPUTS
        for high in range(1, 7):
            for low in range(1, high + 1):
                ways = 1 if high == low else 2
                begin(walk, self._board, high, low, 4 // ways, 1)
                while walk[UNFINISHED]:
                    if self.spent > most_work:
                        return None
                    self._explore()
                    yield
                self.spent += _ROLL_WORK
                if walk[KEPT]:
                    self._add_chances(totals, ways, BEST_LEVEL, walk[BEST_OFF])
                else:
                    self._add_chances(totals, ways, 0, state[OFF])
                yield
        return [total // 36 for total in totals]
