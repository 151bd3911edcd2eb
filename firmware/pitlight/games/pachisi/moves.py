"""Pachisi's move code, in viper. The rules and the opponent both play through it.

A state starts with four tokens for each of the four seats, each seat's in rising order. A token
is its *progress*: 0 in the circle, otherwise its step plus one. Empty seats stay in the circle.
"""

from pitlight.games.pachisi.layout import (
    PATH_SQUARES,
    PLACES_PER_SEAT,
    QUARTER_SQUARES,
    TRACK_SQUARES,
)
from pitlight.viper import const, micropython, ptr8, ptr32

CIRCLE = const(0)
START = const(1)
TRACK_END = const(64)
HOME = const(72)
PROGRESSES = const(73)

# The bytes after the tokens. Those from FIRST_DIE on are zero between moves.
SEATED = const(16)  # a bit for each seat in the game
MOVER = const(17)  # a seat, or OVER
DOUBLES = const(18)  # how many doubles came earlier in this turn
SUM_ONLY = const(19)  # 1 if a die showing six does not enter
FIRST_DIE = const(20)
SECOND_DIE = const(21)
SPENT = const(22)  # a bit for each die
_MOVED = const(23)  # where the token that took one die stands, while the other die is open
TENS = const(24)  # how many bonuses of ten wait to be played
FIVES = const(25)
STATE_BYTES = const(26)

OVER = const(4)
SEATED_BY_PLAYERS = {2: 0b0101, 3: 0b0111, 4: 0b1111}

# These repeat game.py, because only a module's own constants compile to numbers.
_LAST = const(0x10000)
_CAPTURE = const(0x20000)
_AGAIN = const(0x80000)
_DONE = const(0x1FFFF)

# A step's own bits say which of the mover's tokens moves, how far, and by what means.
_TOKEN_SHIFT = const(20)
_DISTANCE_SHIFT = const(22)
MEANS_SHIFT = const(26)
_BY_FIRST_DIE = const(0)
_BY_SECOND_DIE = const(1)
_BY_SUM = const(2)
BY_TEN = const(3)
_BY_FIVE = const(4)
BY_PENALTY = const(5)

MOST_STEPS = const(16)  # Four tokens can each move in three ways at most, and DONE is a step too.


def _places(seat: int) -> bytes:
    track = bytes(range(TRACK_SQUARES)) * 2
    start, path = QUARTER_SQUARES * seat, TRACK_SQUARES + PLACES_PER_SEAT * seat
    circle = path + PATH_SQUARES + 1
    return bytes((circle,)) + track[start : start + TRACK_END] + bytes(range(path, circle))


# The place of a token, at [PROGRESSES * seat + progress].
PLACES = _places(0) + _places(1) + _places(2) + _places(3)


def seats_of(state: "bytes | bytearray") -> tuple[int, ...]:
    return tuple(seat for seat in range(4) if state[SEATED] >> seat & 1)


@micropython.viper
def token_at(tokens: ptr8, place: int) -> int:
    """The index of a token in that place, or 0 if it is empty."""
    places = ptr8(PLACES)
    for index in range(16):
        if places[PROGRESSES * (index >> 2) + tokens[index]] == place:
            return index
    return 0


@micropython.viper
def ahead(tokens: ptr8, seat: int, progress: int) -> int:
    """Bit n: a lone opposing token is n squares on from here. Bit 15 + n: a blockade is."""
    found = last = 0
    index = 4 * seat + 4  # It runs on through the other three seats' tokens.
    while index ^ 4 * seat + 16:
        theirs = tokens[index & 15]
        if theirs and theirs <= TRACK_END:
            square = theirs + 17 * ((index >> 2) - seat)
            if square > 68:
                square -= 68
            gap = square - progress
            if gap > 0 and gap <= 12 and square <= TRACK_END:
                found |= (0x8000 if square == last else 1) << gap
            last = square
        index += 1
    return found


@micropython.viper
def list_steps(held: ptr8, found: ptr32) -> int:
    """Fill `found` with the steps of a rolled state, and say how many there are."""
    places = ptr8(PLACES)
    seat = held[MOVER]
    first = 4 * seat
    row = PROGRESSES * seat
    spent = held[SPENT]
    doubles = held[FIRST_DIE] == held[SECOND_DIE]
    penalty = doubles and held[DOUBLES] == 2

    usable = 0  # It has a bit for each die, sum or bonus that may still be played.
    if spent & 1 == 0:
        usable |= 1 << _BY_FIRST_DIE
    if spent == 1 or (spent == 0 and not doubles):
        usable |= 1 << _BY_SECOND_DIE
    if spent == 0:
        usable |= 1 << _BY_SUM
    if held[TENS]:
        usable |= 1 << BY_TEN
    if held[FIVES]:
        usable |= 1 << _BY_FIVE

    total = held[FIRST_DIE] + held[SECOND_DIE]
    distances = held[FIRST_DIE] | held[SECOND_DIE] << 4 | total << 8 | 10 << 12 | 5 << 16
    entering = 1 << _BY_SUM if total == 6 else 0
    for die in range(2):
        if held[FIRST_DIE + die] == 6 and held[SUM_ONLY] == 0:
            entering |= 1 << die

    count = 0
    token = 4
    while token > 0 and usable != 0:
        token -= 1
        progress = held[first + token]
        if progress == HOME or (token > 0 and held[first + token - 1] == progress):
            continue
        step = places[row + progress] | token << _TOKEN_SHIFT
        if penalty:
            if progress == CIRCLE:
                break
            found[0] = step | places[row] << 8 | _LAST | BY_PENALTY << MEANS_SHIFT
            return 1
        means_left = usable
        alone = token == 3 or held[first + token + 1] != progress
        if progress != CIRCLE and progress == held[_MOVED] and alone:
            means_left &= 3 << BY_TEN  # The other die is for a different token.
        elif progress == CIRCLE:
            means_left &= entering
        if means_left == 0:
            continue
        others = int(ahead(held, seat, progress))
        for means in range(BY_PENALTY):
            if means_left >> means & 1 == 0:
                continue
            distance = START if progress == CIRCLE else distances >> 4 * means & 15
            if progress + distance > HOME or others >> 15 & (2 << distance) - 1:
                continue
            flags = means << MEANS_SHIFT | distance << _DISTANCE_SHIFT
            if others >> distance & 1:
                flags |= _CAPTURE | _AGAIN
            elif progress + distance == HOME:
                flags |= _AGAIN
            found[count] = step | places[row + progress + distance] << 8 | flags
            count += 1
    if spent != 0 or count == 0:
        found[count] = _DONE
        count += 1
    return count


@micropython.viper
def _move_token(tokens: ptr8, index: int, progress: int) -> int:
    """Give a token a new progress, keeping its seat's tokens in rising order."""
    while index & 3 != 3 and tokens[index + 1] < progress:
        tokens[index] = tokens[index + 1]
        index += 1
    while index & 3 != 0 and tokens[index - 1] > progress:
        tokens[index] = tokens[index - 1]
        index -= 1
    tokens[index] = progress
    return 0


@micropython.viper
def _end_move(held: ptr8) -> int:
    seat = held[MOVER]
    if held[4 * seat] == HOME:
        held[MOVER] = OVER
        held[DOUBLES] = 0
    elif held[FIRST_DIE] == held[SECOND_DIE] and held[DOUBLES] < 2:
        held[DOUBLES] += 1
    else:
        seat = (seat + 1) & 3
        while held[SEATED] >> seat & 1 == 0:
            seat = (seat + 1) & 3
        held[MOVER] = seat
        held[DOUBLES] = 0
    held[FIRST_DIE] = held[SECOND_DIE] = held[SPENT] = held[_MOVED] = held[TENS] = held[FIVES] = 0
    return 0


@micropython.viper
def take_step(held: ptr8, step: int) -> int:
    """Play one of the state's steps, in place."""
    index = 4 * held[MOVER] + (step >> _TOKEN_SHIFT & 3)
    means = step >> MEANS_SHIFT
    if step & _LAST:
        if means == BY_PENALTY:
            _move_token(held, index, CIRCLE)
        return int(_end_move(held))

    progress = held[index] + (step >> _DISTANCE_SHIFT & 15)
    if step & _CAPTURE:
        _move_token(held, int(token_at(held, step >> 8 & 0xFF)), CIRCLE)
        held[TENS] += 1
    elif progress == HOME:
        held[FIVES] += 1
    _move_token(held, index, progress)
    if means >= BY_TEN:
        held[TENS + means - BY_TEN] -= 1
        held[SPENT] = 3  # A die not played by now is given up.
    else:
        held[SPENT] |= means + 1
    held[_MOVED] = 0 if held[SPENT] == 3 else progress
    return 0


@micropython.viper
def count_tokens(held: ptr8, counts: ptr8, poles: ptr8) -> int:
    """Add every playing token to `counts`, at [2 * place + its seat's pole]."""
    places = ptr8(PLACES)
    for index in range(16):
        seat = index >> 2
        if held[SEATED] >> seat & 1:
            counts[2 * places[PROGRESSES * seat + held[index]] + poles[seat]] += 1
    return 0
