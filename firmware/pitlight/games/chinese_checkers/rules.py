"""The rules of Chinese Checkers.

A state is a board (see marbles.py) and then the bytes named below. Seats are stored plus one, so
that 0 is nobody.
"""

from pitlight.colours import BLUE, GREEN, POLES, PURPLE, RED, WHITE, YELLOW
from pitlight.errors import InputError
from pitlight.games.chinese_checkers import star
from pitlight.games.chinese_checkers.layout import LAYOUT
from pitlight.games.chinese_checkers.marbles import (
    MOVES,
    WALL,
    arrivals,
    has_won,
    list_moves,
    shift,
    steps_to_go,
)
from pitlight.games.chinese_checkers.star import HOLES, MARBLES, SEATS
from pitlight.games.game import DONE, NOBODY, Game, State, source, target
from pitlight.viper import const, micropython, ptr8

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence

_MOVER = const(122)
_WINNER = const(123)
_PLAYERS = const(124)
_IDLE_MOVES = const(125)  # the moves since anyone last got closer than they had ever been
_CLOSEST = const(126)  # for each seat, its least steps_to_go so far
_SIZE = const(132)

DRAW_ROUNDS = const(40)
_WARNING_ROUNDS = const(10)

SEATS_TAKEN = {2: (0, 3), 3: (0, 2, 4), 4: (0, 1, 3, 4), 5: (0, 1, 2, 3, 4), 6: (0, 1, 2, 3, 4, 5)}
# Neighbouring seats, and opposite ones, have opposite poles.
COLOURS = (BLUE, GREEN, WHITE, YELLOW, RED, PURPLE)
_SEAT_POLES = bytes(POLES[colour] for colour in COLOURS)
_TWO_ROUNDS = {players: bytes(seats * 2) for players, seats in SEATS_TAKEN.items()}
_HOLE_SIGNS = b".123456"
_SEAT_SIGNS = "-123456"


@micropython.viper
def _count_marbles(board: ptr8, pieces: ptr8) -> int:
    poles = ptr8(_SEAT_POLES)
    for hole in range(int(HOLES)):
        if board[hole]:
            pieces[2 * hole + poles[board[hole] - 1]] = 1
    return 0


@micropython.viper
def _spell_holes(board: ptr8, letters: ptr8) -> int:
    signs = ptr8(_HOLE_SIGNS)
    for hole in range(int(HOLES)):
        letters[hole] = signs[board[hole]]
    return 0


@micropython.viper
def _end_move(state: ptr8, seats: ptr8, players: int) -> int:
    """Note the mover's progress, look for a winner from the mover on, and pass the turn."""
    mover = state[_MOVER] - 1
    to_go = int(steps_to_go(state, mover))
    state[_IDLE_MOVES] = state[_IDLE_MOVES] + 1
    if to_go < state[_CLOSEST + mover]:
        state[_CLOSEST + mover] = to_go
        state[_IDLE_MOVES] = 0
    turn = 0
    while seats[turn] != mover:
        turn += 1
    state[_MOVER] = 0
    for later in range(turn, turn + players):
        if has_won(state, seats[later]):
            state[_WINNER] = seats[later] + 1
            return 0
    if state[_IDLE_MOVES] < DRAW_ROUNDS * players:
        state[_MOVER] = seats[turn + 1] + 1
    return 0


def turn_order(state: State, first: int) -> tuple[int, ...]:
    seats = SEATS_TAKEN[state[_PLAYERS]]
    index = seats.index(first)
    return seats[index:] + seats[:index]


def _fresh(holes: "bytes | bytearray", players: int, mover: int) -> bytearray:
    """A state with no history."""
    state = bytearray(_SIZE)
    state[:HOLES] = holes
    state[HOLES] = WALL
    state[_MOVER] = mover + 1
    state[_PLAYERS] = players
    for seat in SEATS_TAKEN[players]:
        state[_CLOSEST + seat] = steps_to_go(state, seat)
    return state


def _read_holes(signs: str) -> bytes:
    for sign in signs:
        if sign not in ".123456":
            raise InputError(f"malformed position: a hole is . or a seat 1-6, not {sign!r}")
    return bytes(0 if sign == "." else int(sign) for sign in signs)


def _seats_present(signs: str) -> tuple[int, ...]:
    counts = [signs.count(sign) for sign in _SEAT_SIGNS[1:]]
    for seat, count in enumerate(counts):
        if count not in (0, MARBLES):
            raise InputError(f"impossible position: seat {seat + 1} has {count} marbles, not 10")
    seats = tuple(seat for seat in range(SEATS) if counts[seat])
    if seats != SEATS_TAKEN.get(len(seats)):
        raise InputError("impossible position: the seats must be 14, 135, 1245, 12345 or 123456")
    return seats


class Rules(Game):
    layout = LAYOUT
    seats = tuple(zip(("Blue", "Green", "White", "Yellow", "Red", "Purple"), COLOURS))
    player_counts = (2, 3, 4, 5, 6)

    def start(self, players: int, first: int) -> State:
        holes = bytearray(HOLES)
        for seat in SEATS_TAKEN[players]:
            for hole in star.point(seat):
                holes[hole] = seat + 1
        return bytes(_fresh(holes, players, SEATS_TAKEN[players][first]))

    def parse(self, text: str) -> State:
        signs = "".join(text.split())
        if len(signs) != HOLES + 1:
            raise InputError(
                "malformed position: expected 121 holes and the seat to move, "
                f"but found {len(signs)} characters"
            )
        holes = _read_holes(signs[:-1])
        if signs[-1] not in _SEAT_SIGNS:
            raise InputError(f"malformed position: the seat to move is 1-6 or -, not {signs[-1]!r}")
        mover = _SEAT_SIGNS.index(signs[-1]) - 1
        seats = _seats_present(signs[:-1])
        if mover != NOBODY and mover not in seats:
            raise InputError(f"impossible position: seat {mover + 1} is to move but has no marbles")
        state = _fresh(holes, len(seats), mover)
        winner = ([seat for seat in seats if has_won(state, seat)] + [NOBODY])[0]
        if winner != NOBODY and mover != NOBODY:
            raise InputError(f"impossible position: seat {winner + 1} has won, so nobody moves (-)")
        state[_WINNER] = winner + 1
        return bytes(state)

    def text(self, position: State) -> str:
        holes = bytearray(HOLES)
        _spell_holes(position, holes)
        return holes.decode() + " " + _SEAT_SIGNS[position[_MOVER]]

    def snapshot(self, position: State) -> str:
        history = bytes((position[_WINNER],)) + position[_IDLE_MOVES:]
        return self.text(position) + ";" + ",".join(str(number) for number in history)

    def restore(self, snapshot: str) -> State:
        text, _, history = snapshot.partition(";")
        state = bytearray(self.parse(text))
        try:
            numbers = bytes([int(word) for word in history.split(",")])
        except (ValueError, OverflowError):
            numbers = b""
        if len(numbers) != 2 + SEATS:
            raise InputError("malformed snapshot: expected eight numbers after the position")
        winner, idle_moves, closest = numbers[0] - 1, numbers[1], numbers[2:]
        moves_left = DRAW_ROUNDS * state[_PLAYERS] - idle_moves
        if winner == NOBODY:
            result_fits = not state[_WINNER]
        else:
            result_fits = winner < SEATS and has_won(state, winner)
        if (
            not result_fits
            or moves_left < (1 if state[_MOVER] else 0)
            or any(closest[seat] > state[_CLOSEST + seat] for seat in range(SEATS))
        ):
            raise InputError("impossible snapshot: its history does not fit its position")
        state[_WINNER] = winner + 1
        state[_IDLE_MOVES:] = numbers[1:]
        return bytes(state)

    def playing(self, state: State) -> tuple[int, ...]:
        return SEATS_TAKEN[state[_PLAYERS]]

    def mover(self, state: State) -> int:
        return state[_MOVER] - 1

    def winner(self, position: State) -> int:
        return position[_WINNER] - 1

    def steps(self, state: State) -> list[int]:
        if not state[_MOVER]:
            return []
        count = list_moves(state, state[_MOVER] - 1)
        return list(memoryview(MOVES)[:count]) if count else [DONE]

    def play(self, state: State, step: int) -> State:
        after = bytearray(state)
        if step != DONE:
            shift(after, step)
        _end_move(after, _TWO_ROUNDS[state[_PLAYERS]], state[_PLAYERS])
        return bytes(after)

    def describe(self, state: State, steps: "Sequence[int]") -> str:
        step = steps[0]
        return "pass" if step == DONE else star.name(source(step)) + "-" + star.name(target(step))

    def arrange(self, state: State) -> bytearray:
        counts = bytearray(2 * HOLES)
        _count_marbles(state, counts)
        return counts

    def colours(self, state: State, place: int, pole: int) -> tuple[int]:
        return (COLOURS[state[place] - 1],)

    def scores(self, state: State) -> tuple[int, ...]:
        return tuple(arrivals(state, seat) for seat in self.playing(state))

    def remark(self, state: State) -> str:
        rounds_left = DRAW_ROUNDS - state[_IDLE_MOVES] // state[_PLAYERS]
        if not rounds_left:
            return "Nobody got closer"
        if state[_MOVER] and rounds_left <= _WARNING_ROUNDS:
            return f"Rounds to a draw: {rounds_left}"
        return ""
