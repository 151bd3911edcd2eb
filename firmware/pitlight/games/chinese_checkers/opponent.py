"""The computer's Chinese Checkers: a beam search over its own next moves.

The game is mostly a race, so the search spends its work on building ladders. The higher levels
also let each other seat answer with its most gainful move first.
"""

from array import array

from pitlight.games.chinese_checkers import costs
from pitlight.games.chinese_checkers.costs import GAIN_OFFSET, ROW_COST, rank_moves
from pitlight.games.chinese_checkers.marbles import MOVES, has_won, list_moves, shift
from pitlight.games.chinese_checkers.rules import turn_order
from pitlight.games.chinese_checkers.star import HOLES
from pitlight.games.game import DONE, LAST, Game, source, target
from pitlight.games.opponent import GOOD, Thinker, grade, paced
from pitlight.viper import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Generator

    from pitlight.chance import Chance
    from pitlight.games.game import State

# For each level: moves tried now, moves tried on each later turn, whether the others answer,
# and the most that chance adds to a move's worth.
_LEVELS = (
    (12, (), False, 12 * ROW_COST),
    (6, (), False, 2 * ROW_COST),
    (8, (1,), False, 3 * ROW_COST // 2),
    (6, (2, 1), True, ROW_COST),
    (14, (5, 3, 1), True, 2),
)
# When no move gains anything, every level looks hard for a way round.
_DETOUR = (32, (8, 1), False, 2)
_COACH_WIDTHS = (2, 1)
_WIDEST_BEAM = const(8)
_MOST_TURNS = const(3)

_WIN = const(2000)
_GOOD_WITHIN = const(30)
_FAIR_WITHIN = const(70)
_MOVES_A_PIECE = const(6)  # Thinking yields after weighing this many.


class _Search:
    """One decision's search. It has a board of its own, so that it can be dropped at any yield."""

    def __init__(self, state: "State", seat: int) -> None:
        self.board = bytearray(state)
        self.seat = seat
        self.others = turn_order(state, seat)[1:]
        self.costs: dict[int, array[int]] = {}
        self.beams = [array("i", bytes(4 * _WIDEST_BEAM)) for _ in range(_MOST_TURNS)]
        # These are made once, since the coach weighs over a hundred moves.
        self._untried, self._best = [0] * _MOST_TURNS, [0] * _MOST_TURNS
        self._answers: list[int] = []

    def price(self, seat: int) -> "Generator[None, None, None]":
        table = self.costs[seat] = array("H", bytes(2 * HOLES))
        yield
        costs.price_holes(table, seat, self.board)
        vacancies = costs.last_vacancies(self.board, seat)
        if vacancies:
            yield
            costs.price_approach(table, vacancies, len(vacancies), seat)
        yield

    def entries(self, steps: list[int]) -> "Generator[None, None, list[int]]":
        """The steps as rank_moves writes them. Those that end the game gain or lose _WIN."""
        yield from self.price(self.seat)
        board, table = self.board, self.costs[self.seat]
        entries: list[int] = []
        for step in steps:
            if len(entries) % _MOVES_A_PIECE == 0:
                yield
            gain = table[source(step)] - table[target(step)]
            shift(board, step)
            if has_won(board, self.seat):
                gain = _WIN
            else:
                for other in self.others:
                    if has_won(board, other):
                        gain = -_WIN
            shift(board, step)
            entries.append((GAIN_OFFSET + gain) << 16 | step & 0xFFFF)
        return entries

    def worth(
        self, entry: int, widths: tuple[int, ...], answered: bool
    ) -> "Generator[None, None, int]":
        """A move is worth its gain, less the others' answers, plus what it prepares."""
        worth = (entry >> 16) - GAIN_OFFSET
        yield
        if abs(worth) == _WIN:
            return 2 * worth
        board, beam, played = self.board, self.beams[0], self._answers
        shift(board, entry)
        for other in self.others if answered else ():
            if rank_moves(self.costs[other], MOVES, list_moves(board, other), beam, 1):
                played.append(beam[0])
                shift(board, beam[0])
                gain = _WIN if has_won(board, other) else (beam[0] >> 16) - GAIN_OFFSET
                worth -= gain * 3 // (4 * len(self.others))
            yield
        if widths:
            worth += yield from self._outlook(widths)
        while played:
            shift(board, played.pop())
        shift(board, entry)
        return worth

    def _outlook(self, widths: tuple[int, ...]) -> "Generator[None, None, int]":
        """The most that further moves gain. Later gains count less, so nothing is put off.

        It does not recurse: hundreds of generators would bring on a collection in mid-think.
        """
        board, seat, beams = self.board, self.seat, self.beams
        untried, best = self._untried, self._best
        turn, deeper = -1, True
        while True:
            if deeper:
                turn += 1
                count = list_moves(board, seat)
                untried[turn] = rank_moves(
                    self.costs[seat], MOVES, count, beams[turn], widths[turn]
                )
                best[turn] = 0
                yield
            later, won = 0, False
            if untried[turn]:
                untried[turn] -= 1
                shift(board, beams[turn][untried[turn]])
                won = bool(has_won(board, seat))
                deeper = not won and turn + 1 < len(widths)
                if deeper:
                    continue
            else:
                later, deeper = best[turn] * 3 >> 2, False
                turn -= 1
                if turn < 0:
                    return later
            entry = beams[turn][untried[turn]]
            shift(board, entry)
            best[turn] = max(best[turn], _WIN if won else (entry >> 16) - GAIN_OFFSET + later)


class Opponent(Thinker):
    def __init__(self, game: Game) -> None:
        self._game = game

    @paced
    def move(
        self, state: "State", level: int, chance: "Chance"
    ) -> "Generator[None, None, list[int]]":
        steps = self._game.steps(state)
        if len(steps) == 1:
            return steps
        yield
        search = _Search(state, self._game.mover(state))
        entries = yield from search.entries(steps)
        top_gain = (max(entries) >> 16) - GAIN_OFFSET
        if top_gain == _WIN:
            return [LAST | max(entries) & 0xFFFF]
        tried, widths, answered, noise = _LEVELS[level - 1] if top_gain > 0 else _DETOUR
        for other in search.others if answered else ():
            yield from search.price(other)
        best = (-4 * _WIN, 0)
        for _ in range(min(tried, len(entries))):
            yield
            entry = max(entries)
            entries.remove(entry)
            if top_gain > 0 and entry >> 16 <= GAIN_OFFSET:
                break  # Always going forward rules out shuffling and stand-offs.
            worth = yield from search.worth(entry, widths, answered)
            best = max(best, (worth + chance.below(noise), entry))
        return [LAST | best[1] & 0xFFFF]

    @paced
    def grades(self, state: "State") -> "Generator[None, None, dict[int, int]]":
        steps = self._game.steps(state)
        if steps == [DONE]:
            return {DONE: GOOD}
        yield
        search = _Search(state, self._game.mover(state))
        worths = []
        for entry in (yield from search.entries(steps)):
            worth = yield from search.worth(entry, _COACH_WIDTHS, False)
            worths.append(worth)
        best, grades = max(worths), {}
        for index in range(len(steps)):
            yield
            grades[steps[index]] = grade(best - worths[index], _GOOD_WITHIN, _FAIR_WITHIN)
        return grades
