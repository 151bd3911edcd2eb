"""What the network is told about one seat: where its tokens are, and what lies around them.

An input is its row of weights << 8 | its amount, and an amount of 16 counts as one. A token's
*stake* grows with its progress: it is roughly what a capture would cost.
"""

from pitlight.games.pachisi.moves import DOUBLES, MOVER, SEATED, SUM_ONLY, TRACK_END
from pitlight.viper import const, micropython, ptr8, ptr32

_ONE = const(16)

# Rows 0 to 72 stand for a token's progress. Each name below is the first row of a group, and its
# comment says what picks a row within the group or gives the amount.
_BLOCKADE = const(73)  # by eighths of the track
_EXPOSED = const(81)  # rolls that hit a lone token before it can move, by eighths of the track
_CHASED = const(89)  # five bands of gap to a pursuer, for each fifth of the track
_AMBUSH = const(114)  # six bands of distance from a start square with tokens waiting to enter
_CHASING = const(120)  # five bands of gap to a lone token ahead
_BLOCKED = const(125)  # six bands of gap to a blockade ahead
_RISK = const(131)  # hitting rolls times stake: while another seat moves, and while this one does
_TURN = const(133)  # moving with 0, 1 or 2 doubles rolled, or waiting
_PENALTY = const(137)  # the stake that third doubles would cost
_SLOW_ENTRY = const(138)  # tokens in the circle when only a sum enters
_TOTAL = const(139)
_REARMOST = const(140)
_RIVALS_TOTAL = const(141)
_THREE_PLAYERS = const(142)
ROWS = const(143)

# Each token has at most two of its own and one for each opposing token; the seat has eight.
MOST_INPUTS = const(64)


@micropython.viper
def hitting_rolls(distances: int) -> int:
    """How many of the 36 rolls give a die or a sum whose bit is set in `distances`."""
    hits = 36
    for low in range(1, 7):
        if distances >> low & 1 == 0:
            # The second dice that miss, alone and in the sum.
            misses = ~(distances | distances >> low) >> 1 & 63
            misses -= misses >> 1 & 21
            hits -= (misses & 3) + (misses >> 2 & 3) + (misses >> 4)
    return hits


@micropython.viper
def describe_seat(held: ptr8, found: ptr32, seat: int) -> int:
    """Fill `found` with the inputs for a position's seat, and say how many there are."""
    track_end = int(TRACK_END)
    seated = held[int(SEATED)]
    sum_only = held[int(SUM_ONLY)]
    moving = 1 if held[int(MOVER)] == seat else 0
    first = 4 * seat
    count = total = risk = waiting = foremost = 0
    shield = -68  # Pursuers cannot pass the seat's nearest blockade behind, which is here.

    index = first
    while index < first + 4:
        progress = held[index]
        together = 1
        while index + together < first + 4 and held[index + together] == progress:
            together += 1
        index += together
        total += together * progress
        found[count] = progress << 8 | together * _ONE
        count += 1
        if progress == 0:
            waiting = together
        elif progress < 72:
            foremost = progress
        if progress == 0 or progress > track_end:
            continue

        stake = progress + 16 >> 2
        chased = _CHASED + 5 * (progress * 5 - 1 >> 6)
        distances = 0
        for turn in range(1, 4):
            other = seat + turn & 3
            if seated >> other & 1 == 0:
                continue
            start = 17 * turn + 1
            theirs_at = 4 * other
            if held[theirs_at] == 0:
                gap = progress - start
                band = 0 if gap < -24 else 1 if gap < -10 else 2 if gap < 0 else 3
                if gap > 6:
                    band = 4 if gap < 17 else 5
                amount = stake if held[theirs_at + 1] else stake + (stake >> 1)
                found[count] = _AMBUSH + band << 8 | amount
                count += 1
                if gap == 0:
                    distances |= (
                        1 << 8 if sum_only else 1 << 6
                    )  # This stands for as many rolls as would enter.
            last = 0
            for theirs_at in range(4 * other, 4 * other + 4):
                theirs = held[theirs_at]
                if theirs == 0 or theirs > track_end or theirs == last:
                    continue
                last = theirs
                gap = progress - start - theirs + 1  # It is measured from them to this token.
                while gap < 0:
                    gap += 68
                if gap > 44 and progress + 68 - gap <= track_end:
                    lead = 68 - gap
                    if theirs_at & 3 != 3 and held[theirs_at + 1] == theirs:
                        band = lead - 1 >> 1 if lead < 9 else 4 if lead < 13 else 5
                        found[count] = _BLOCKED + band << 8 | _ONE
                    else:
                        band = lead - 1 >> 2 if lead < 17 else 4
                        found[count] = _CHASING + band << 8 | stake
                    count += 1
                elif gap <= 44 and theirs + gap <= track_end:
                    band = 0 if gap < 7 else 1 if gap < 13 else 2 if gap < 19 else 3
                    found[count] = chased + (band if gap < 29 else 4) << 8 | stake
                    count += 1
                    if gap <= 12 and gap < progress - shield:
                        distances |= 1 << gap

        if together > 1:
            shield = progress
            found[count] = _BLOCKADE + (progress - 1 >> 3) << 8 | _ONE
            count += 1
        elif distances:
            hits = int(hitting_rolls(distances))
            risk += hits * stake
            if moving == 0:
                found[count] = _EXPOSED + (progress - 1 >> 3) << 8 | hits
                count += 1

    rivals_total = 0 - total
    index = 16
    while index:
        index -= 1
        rivals_total += held[index]
    doubles = held[int(DOUBLES)]
    found[count] = _TURN + (doubles if moving else 3) << 8 | _ONE
    found[count + 1] = _TOTAL << 8 | total >> 2
    found[count + 2] = _REARMOST << 8 | held[first] >> 1
    found[count + 3] = _RIVALS_TOTAL << 8 | rivals_total >> (3 if seated == 0b0101 else 5)
    count += 4
    if risk:
        found[count] = _RISK + moving << 8 | risk >> 4
        count += 1
    if moving and doubles == 2:
        found[count] = _PENALTY << 8 | foremost >> 2
        count += 1
    if sum_only:
        found[count] = _SLOW_ENTRY << 8 | waiting * _ONE
        count += 1
    if seated == 0b0111:
        found[count] = _THREE_PLAYERS << 8 | _ONE
        count += 1
    return count
