"""The computer player: a network rates every move, and the top level looks a roll further."""

from array import array

from pitlight.games import table_path
from pitlight.games.game import LAST
from pitlight.games.opponent import TOP_LEVEL, TableFile, Thinker, grade, paced
from pitlight.games.pachisi.moves import MOVER, STATE_BYTES
from pitlight.games.pachisi.network import HEADER, WEIGHTS, WON, joined, rate_seat
from pitlight.games.pachisi.search import CHANCE, RATED, look_ahead, new_tally
from pitlight.games.pachisi.walk import WALK_BYTES, WALK_WORDS, descend, next_position, path
from pitlight.viper import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Generator

    from pitlight.chance import Chance
    from pitlight.games.game import Game, State

    # A move's lead, the position that it leaves, and its steps.
    Candidate = tuple[int, State, list[int]]

# Leads are in 256ths of a doubling of the odds; one step of one token is worth about 6.
_MISJUDGEMENT_BY_LEVEL = (0, 1500, 420, 190, 80, 0)
_CLOSE_TO_BEST = const(40)
_GOOD_WITHIN = const(20)
_FAIR_WITHIN = const(90)

_FEWEST_TO_GRADE = const(5)
_CANDIDATES = const(4)
_READ_WEIGHTS = const(384)
# What the chip can rate in its second. With more than two players that allows no look-ahead.
_POSITIONS_BY_PLAYERS = (0, 0, 880, 340, 260)


class Opponent(Thinker):
    turns_per_piece = 1

    def __init__(self, game: "Game") -> None:
        self._game = game
        self._file = TableFile(table_path("pachisi", "networks.bin"), HEADER)
        # A range gives an array its size at once, with no second buffer to copy from.
        self._weights = array("H", range(WEIGHTS))
        self._weights_at = 0  # where in the file they came from
        self._state = bytearray(WALK_BYTES)
        self._walk = array("i", range(WALK_WORDS))
        self._rivals: list[int] = []
        self._positions_left = 0

    def under(self, game: "Game") -> Thinker:
        self._game = game
        return self

    @paced
    def move(
        self, state: "State", level: int, chance: "Chance"
    ) -> "Generator[None, None, list[int]]":
        steps = self._game.steps(state)
        if len(steps) == 1 and steps[0] & LAST:
            return steps
        yield from self._prepare(state)
        misjudgement = _MISJUDGEMENT_BY_LEVEL[level]
        candidates = yield from self._best_moves(state, self._positions_left, misjudgement, chance)
        best = candidates[0]
        close = [candidate for candidate in candidates if candidate[0] >= best[0] - _CLOSE_TO_BEST]
        if level == TOP_LEVEL and len(self._rivals) == 1 and len(close) > 1 and best[0] < WON:
            best = yield from self._best_after_next_roll(state[MOVER], close)
        return best[2]

    @paced
    def grades(self, state: "State") -> "Generator[None, None, dict[int, int]]":
        steps = self._game.steps(state)
        yield from self._prepare(state)
        leads = []
        for step in steps:
            after = self._game.play(state, step)
            if step & LAST:
                own = self._own_strength(after, state[MOVER])
                yield
                leads.append(own - self._rivals_strength(after))
            else:
                share = max(self._positions_left // 2, _FEWEST_TO_GRADE)
                leads.append((yield from self._best_moves(after, share, 0, None))[0][0])
            yield
        best = max(leads)
        return {
            step: grade(best - lead, _GOOD_WITHIN, _FAIR_WITHIN) for step, lead in zip(steps, leads)
        }

    def _prepare(self, state: "State") -> "Generator[None, None, None]":
        yield
        seats = self._game.playing(state)
        self._rivals = [seat for seat in seats if seat != state[MOVER]]
        self._positions_left = _POSITIONS_BY_PLAYERS[len(seats)]
        at = len(HEADER) + 2 * WEIGHTS * (len(seats) > 2)
        if at != self._weights_at:
            self._weights_at = 0
            for first in range(0, WEIGHTS, _READ_WEIGHTS):
                yield
                part = memoryview(self._weights)[first : first + _READ_WEIGHTS]
                self._file.read_into(at + 2 * first, part)
            self._weights_at = at

    def _own_strength(self, position: "State | bytearray", seat: int) -> int:
        self._positions_left -= 1
        return rate_seat(position, seat, self._walk, self._weights)

    def _rivals_strength(self, position: "State | bytearray") -> int:
        rivals = -2 * WON
        for rival in self._rivals:
            rivals = joined(rivals, rate_seat(position, rival, self._walk, self._weights))
        return rivals

    def _best_moves(
        self, state: "State", most_rated: int, misjudgement: int, chance: "Chance | None"
    ) -> "Generator[None, None, list[Candidate]]":
        """The few best moves with different results, best first.

        Only long chains of bonuses have more than `most_rated` results; the rest go unseen.
        """
        position, walk = self._state, self._walk
        position[:STATE_BYTES] = state
        yield
        descend(position, walk, 0)
        best: list[Candidate] = []
        for _ in range(most_rated):
            yield
            length = next_position(position, walk)
            if not length:
                break
            lead = self._own_strength(position, state[MOVER])
            yield
            lead -= self._rivals_strength(position)
            if misjudgement and chance:
                yield
                lead -= chance.below(misjudgement)
            if len(best) < _CANDIDATES or lead >= best[-1][0]:
                yield
                _shortlist(best, (lead, bytes(position[:STATE_BYTES]), path(walk, length)))
        return best

    def _best_after_next_roll(
        self, seat: int, candidates: "list[Candidate]"
    ) -> "Generator[None, None, Candidate]":
        """Candidates that the work does not stretch to are dropped."""
        best, best_chance = candidates[0], -1
        state, walk, weights, turns = self._state, self._walk, self._weights, self.turns_per_piece
        for candidate in candidates:
            tally = new_tally(seat)
            # The first is only worth finishing if there is work left for one to compare it with.
            allowed = self._positions_left // (2 if best_chance < 0 else 1)
            finished = False
            while not finished:
                yield
                finished = look_ahead(tally, candidate[1], state, walk, weights, turns)
                if tally[RATED] > allowed:
                    return best
            self._positions_left -= tally[RATED]
            if tally[CHANCE] > best_chance:
                best, best_chance = candidate, tally[CHANCE]
        return best


def _shortlist(best: "list[Candidate]", new: "Candidate") -> None:
    """Insert in order. Of two ways to one position, the one with fewer steps stays."""
    rank = 0
    for index, old in enumerate(best):
        if old[1] == new[1]:
            if len(new[2]) < len(old[2]):
                best[index] = (old[0], old[1], new[2])
            return
        rank += old[0] >= new[0]
    best.insert(rank, new)
    del best[_CANDIDATES:]
