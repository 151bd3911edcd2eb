"""How checkers move, for the rules and the search alike. Sets of slots are bit masks."""

from pitlight.viper import const, micropython, ptr8

# These repeat state.py and game.py, because only a module's own constants compile to numbers.
_BAR = const(25)
_FACING = const(51)  # Less a point, it is the byte of the waiting side's checkers on that point.
_DICE = const(52)
_USES = const(54)
_TURN = const(56)
_CAPTURE = const(0x20000)
_ONWARD = const(0x40000)

# A step's own bits hold its die and the slot that it leaves.
DIE_SHIFT = const(20)
SLOT_SHIFT = const(23)
MOST_STEPS = const(30)

# The place of each of White's slots, then of each of Black's.
PLACES = bytes([25] + list(range(24)) + [24, 26] + list(range(23, -1, -1)) + [24])


@micropython.viper
def occupied(slots: ptr8) -> int:
    """The points, and the bar, where the side on roll has checkers."""
    slot = _BAR
    mask = 0
    while slot:
        mask = (slots[slot] + 255 >> 8 | mask) << 1
        slot -= 1
    return mask


@micropython.viper
def open_points(slots: ptr8) -> int:
    """Where the side on roll may land. None of its own moves can change that."""
    facing = _FACING - 24
    mask = 0
    while facing ^ _FACING:
        mask = (257 - slots[facing] >> 8 | mask) << 1
        facing += 1
    return mask


@micropython.viper
def movable(own: int, free: int, die: int) -> int:
    """The slots from which a checker can move by that die."""
    if own >> _BAR:
        return (free >> (_BAR - die) & 1) << _BAR
    sources = own & free << die
    if own < 0x80:  # All are home.
        last = 1 << die
        if own < last:  # A die that is too high bears off the rearmost checker.
            while last > own:
                last >>= 1
        sources |= own & last
    return sources


def advance(slots: bytearray, slot: int, die: int) -> None:
    """Move a checker in place."""
    landing = slot - die if slot > die else 0
    slots[slot] -= 1
    slots[landing] += 1
    if landing and slots[_FACING - landing]:
        slots[_FACING - landing] = 0
        slots[_FACING] += 1


@micropython.viper
def list_steps(slots: ptr8, found: object) -> int:
    """Put every single-die move that the forced-dice rules allow in a list. Returns how many.

    Only two different dice need a look ahead: with doubles no move spoils another, so every
    order plays as many as any other.
    """
    places = ptr8(PLACES)
    own = int(occupied(slots))
    free = int(open_points(slots))
    side = 26 * slots[_TURN]
    left = slots[_USES] + slots[_USES + 1]
    high = slots[_DICE] if slots[_USES] else 0
    low = slots[_DICE + 1] if slots[_USES + 1] else 0
    if low > high:
        high, low = low, high
    different = 1 if low > 0 and low != high else 0
    count = 0
    # Rounds 0 and 1 try each die as the first of two; rounds 2 and 3 settle for one die.
    attempt = 0 if different else 2
    while attempt < 4 and (attempt == 1 or count == 0):
        die = low if attempt & 1 else high
        then = high if attempt & 1 or different == 0 else low
        sources = int(movable(own, free, die)) if die else 0
        slot = _BAR
        while sources:
            bit = 1 << slot
            if sources & bit:
                sources ^= bit
                landing = slot - die if slot > die else 0
                step = places[side + slot] | places[side + landing] << 8
                after = own ^ bit if slots[slot] == 1 else own
                if landing:
                    after |= 1 << landing
                    if slots[_FACING - landing]:
                        step |= _CAPTURE
                following = int(movable(after, free, then)) if left > 1 else 0
                if following >> landing & 1:
                    step |= _ONWARD
                if following != 0 or attempt >= 2:
                    step |= die << DIE_SHIFT | slot << SLOT_SHIFT
                    found[count] = step  # type: ignore[index]
                    count += 1
            slot -= 1
        attempt += 1
    return count


def take_step(slots: bytearray, step: int) -> None:
    """Play one of `list_steps` in place, and spend its die."""
    die = step >> DIE_SHIFT & 7
    slots[_USES if slots[_DICE] == die and slots[_USES] else _USES + 1] -= 1
    advance(slots, step >> SLOT_SHIFT, die)


@micropython.viper
def count_places(slots: ptr8, counts: ptr8, places: ptr8) -> int:
    """Fill in an arrangement. Each seat's number is also its pole. `places` is PLACES."""
    seat = slots[_TURN]
    other = 1 - seat
    for slot in range(_BAR + 1):
        counts[2 * places[26 * seat + slot] + seat] = slots[slot]
        counts[2 * places[26 * other + slot] + other] = slots[26 + slot]
    return 0
