"""Alpha-beta that can stop at any position and go on later, with its stack in the workspace.

It is one long function because a viper call costs the chip half as much as a whole position.

A *value* is ZERO plus the half stones that the mover will add to their lead from here on, so the
stores of a frame's board are empty and no word is negative. Depths are in quarter moves.

The judge at the horizon is a network. Each bin's count picks two words from LAYERS. Summed over
the bins they hold eight hidden units, a byte each, and each unit's byte picks eighths of a stone,
plus 128, from its *curve*.
"""

from pitlight.games.mancala.moves import purple_move
from pitlight.games.mancala.sowing import TRAIL, sow, workspace
from pitlight.viper import const, micropython, ptr8, ptr32

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from array import array

ZERO = const(1024)
WHOLE_MOVE = const(4)
_EXTRA_MOVE = const(1)
_REMEMBER_DEPTH = const(8)
_PURPLE_WORK = const(6)  # Choosing its drops takes as long as this many positions.

_COUNTS = const(32)  # The network tells this many counts apart, and misjudges a bigger pile.
_UNITS = const(8)

# These repeat sowing.py, because only a module's own constants compile to numbers.
_LEAST = const(5)
_SWEEPS = const(6)
_STORE = const(6)
_BOARD = const(15)

_ROOT = const(_BOARD)  # The board that was loaded starts the first frame.

# The search's own words of the workspace.
_AT = const(7)  # where the frame in hand starts
VALUE = const(8)  # the value of the board below that frame, or 0; at the end it is the answer
WORK = const(9)  # the positions left to make before a pause; it may end a little below 0
_ROOT_MOVE = const(10)
_MEMORY_SHIFT = const(11)  # 30 less the bits of a slot's number
ASK_STONES = const(12)  # The search asks the value of a position with at most this many stones,
ASK_DEPTH = const(13)  # if at least this depth is left.
HOPE = const(14)  # the eighths of a stone that the root's mover counts for each stone in play
_FRAME = const(13)
_LAST_FRAME = const(_ROOT + 39 * _FRAME)
LAYERS = const(536)
_BIN = const(2 * _COUNTS)
MEMORY = const(LAYERS + 12 * _BIN)

# The words of a frame, after its board.
_QUEUE = const(5)  # Bits 0-2 are the bin in hand. Groups of six bits above it are bins to try.
_DEPTH = const(6)
_ALPHA = const(7)
_BETA = const(8)
_BEST = const(9)  # the best value << 4, with _AT_LEAST and its bin once a move has beaten alpha
_WON = const(10)  # what the move in hand won, plus 2 * ZERO if the turn then passes
_KEY = const(11)  # 0 if the position is not to be remembered
_SIDE = const(12)  # 0 if its mover is the root's, else 1

# A slot of the memory is the key, then depth << 16 | _AT_MOST | the frame's _BEST.
_AT_LEAST = const(8)
_AT_MOST = const(1 << 15)
_KEY_BITS = const(0x3FFFFFFF)
_MIXER = const(0x2C1B3C6D)
_NO_PURPLE_STORES = const(0xFFF0FFF)
_ANY_GROUP = const(0x41040)

# The bytes beside the workspace: the curves, the bit in a queue for each count and bin, and the
# highest bit of each group.
CURVE_BYTES = const(256 * _UNITS)
_ORDER = const(CURVE_BYTES)
_HIGHEST_BIT = const(_ORDER + 8 * 76)  # A bin holds at most 72 stones.

_PAUSED = const(0)
FINISHED = const(1)


def buffers(least: int, sweeps: bool, memory_bits: int) -> "tuple[array[int], bytearray]":
    """What `search` works on, still without a network."""
    space = workspace(MEMORY - _ROOT + (2 << memory_bits), least, sweeps)
    space[_MEMORY_SHIFT] = 30 - memory_bits
    small = bytearray(_HIGHEST_BIT + 64)
    for index in range(_HIGHEST_BIT - _ORDER):
        # The remembered bin is tried first. Then come extra moves, the bins that feed only the
        # mover, and the rest.
        count, pit = index >> 3, index & 7
        group = 1 if pit + count == _STORE else 2 if pit + count < _STORE else 3
        small[_ORDER + index] = pit + 6 * group if count else 24
    for group in range(2, 64):
        small[_HIGHEST_BIT + group] = small[_HIGHEST_BIT + group // 2] + 1
    return space, small


@micropython.viper
def begin(words: ptr32, move: int, depth: int, alpha: int, beta: int) -> int:
    """Prepare to find the value of a move on the board that was loaded."""
    words[_AT] = _ROOT
    words[_ROOT_MOVE] = move
    words[VALUE] = words[_ROOT + _BEST] = words[_ROOT + _KEY] = words[_ROOT + _SIDE] = 0
    words[_ROOT + 1] &= -1 ^ 255 << 16
    words[_ROOT + 3] &= -1 ^ 255 << 16
    words[_ROOT + 4] &= _NO_PURPLE_STORES
    words[_ROOT + _QUEUE] = 8 << (move & 7)
    words[_ROOT + _DEPTH] = depth
    words[_ROOT + _ALPHA] = alpha
    words[_ROOT + _BETA] = beta
    return 0


@micropython.viper
def forget(words: ptr32) -> int:
    index = MEMORY + (2 << 30 - words[_MEMORY_SHIFT])
    while index ^ MEMORY:
        index -= 2
        words[index] = words[index + 1] = 0
    return 0


@micropython.viper
def search(words: ptr32, small: ptr8) -> int:
    """Go on until the WORK is spent (0), or the search is FINISHED, or it has a question.

    Any other result is where a small board starts, whose value the caller must put in VALUE.
    """
    trail = ptr32(TRAIL)
    at = words[_AT]
    value = words[VALUE]
    work = words[WORK]
    resuming = True
    queue = pit = depth = alpha = beta = best = won = 0
    while True:
        # The frame in hand is copied to local variables, which are quicker than its words.
        if resuming:
            resuming = False
            queue = words[at + _QUEUE]
            pit = queue & 7
            queue >>= 3
            depth = words[at + _DEPTH]
            alpha = words[at + _ALPHA]
            beta = words[at + _BETA]
            best = words[at + _BEST]
            won = words[at + _WON]

        # Take in the value of the move in hand.
        if value:
            value = won - value if won >> 10 else won + value
            if value > alpha:
                alpha = value
                best = value << 4 | _AT_LEAST | pit
                if value >= beta:
                    queue = 0
            elif value > best >> 4:
                best = value << 4 | best & 15

        # With no move left to try, go back up.
        if not queue:
            value = best >> 4
            key = words[at + _KEY]
            if key:
                slot = (key >> words[_MEMORY_SHIFT] << 1) + MEMORY
                # A deep result outlives most of the shallow ones that want its slot.
                if depth + WHOLE_MOVE >= words[slot + 1] >> 16 or key & 6 == 0:
                    words[slot] = key
                    words[slot + 1] = depth << 16 | (best | _AT_MOST if value < beta else best)
            if at == _ROOT:
                words[VALUE] = value
                words[WORK] = work
                return FINISHED
            at -= _FRAME
            resuming = True
            continue

        if work <= 0:
            words[at + _QUEUE] = queue << 3
            words[at + _ALPHA] = alpha
            words[at + _BEST] = best
            words[_AT] = at
            words[VALUE] = 0
            words[WORK] = work
            return _PAUSED
        work -= 1

        # Make the next move.
        while not queue & 63:
            queue >>= 6
        pit = small[(queue & 63) + _HIGHEST_BIT]
        queue ^= 1 << pit
        purple = words[at + 4]
        if purple >> 2 * pit & 3:
            move = words[_ROOT_MOVE]
            if at ^ _ROOT:
                move = int(purple_move(words, at, pit)) & 0xFFFF
                work -= _PURPLE_WORK
            lane = int(sow(words, trail, at, move)) & 15
            purple = words[4]
        else:
            # This is `sow` for white stones alone, without the call, which takes 5 us.
            shift = (pit & 3) << 3
            lifted = words[at + (pit >> 2)] >> shift & 255
            start = pit * 5
            stop = lifted * 5 + start
            words[0] = trail[stop] - trail[start] + words[at]
            words[1] = trail[stop + 1] - trail[start + 1] + words[at + 1] - (lifted << 24)
            words[2] = trail[stop + 2] - trail[start + 2] + words[at + 2]
            words[3] = trail[stop + 3] - trail[start + 3] + words[at + 3]
            words[pit >> 2] = words[pit >> 2] - (lifted << shift)
            lane = trail[stop + 4]
            if lane < _STORE and words[lane >> 2] >> ((lane & 3) << 3) & 255 == 1:
                facing = 13 - lane
                shift = (facing & 3) << 3
                taken = words[facing >> 2] >> shift & 255
                if taken >= words[_LEAST]:
                    words[facing >> 2] = words[facing >> 2] - (taken << shift)
                    words[lane >> 2] = words[lane >> 2] - (1 << ((lane & 3) << 3))
                    words[1] = (taken - 255 << 16) + words[1]
                    words[3] = words[3] - (taken << 24)
                    purple &= -1 ^ 3 << 2 * facing
        won = words[1] >> 15 & 510
        mine = words[1] >> 24
        theirs = words[3] >> 24
        if not mine or not theirs:
            value = ZERO + 2 * (mine - theirs) * words[_SWEEPS]
            continue

        # Turn the board and the window to the next mover's point of view.
        if lane == _STORE:
            near = words[0]
            near_end = words[1] - (won << 15)
            far = words[2]
            far_end = words[3]
            next_depth = depth - _EXTRA_MOVE
            next_alpha = alpha - won
            next_beta = beta - won
        else:
            near = words[2]
            near_end = words[3]
            far = words[0]
            far_end = words[1] - (won << 15)
            next_depth = depth - WHOLE_MOVE
            won += 2 * ZERO
            next_alpha = won - beta
            next_beta = won - alpha

        # No one can gain more stones than are left.
        left = (mine + theirs) << 1
        if left + ZERO <= next_alpha:
            value = left + ZERO
            continue
        if ZERO - left >= next_beta:
            value = ZERO - left
            continue

        # At the horizon, the network judges the position.
        if next_depth <= 0 or at == _LAST_FRAME:
            a = (near << 1 & 62) + LAYERS
            b = (near >> 7 & 62) + (LAYERS + _BIN)
            c = (near >> 15 & 62) + (LAYERS + 2 * _BIN)
            d = (near >> 23 & 62) + (LAYERS + 3 * _BIN)
            e = (near_end << 1 & 62) + (LAYERS + 4 * _BIN)
            f = (near_end >> 7 & 62) + (LAYERS + 5 * _BIN)
            g = (far << 1 & 62) + (LAYERS + 6 * _BIN)
            h = (far >> 7 & 62) + (LAYERS + 7 * _BIN)
            i = (far >> 15 & 62) + (LAYERS + 8 * _BIN)
            j = (far >> 23 & 62) + (LAYERS + 9 * _BIN)
            k = (far_end << 1 & 62) + (LAYERS + 10 * _BIN)
            m = (far_end >> 7 & 62) + (LAYERS + 11 * _BIN)
            # These sums wrap only on the chip, but their low four bytes are the same everywhere.
            units = words[a] + words[b] + words[c] + words[d] + words[e] + words[f]
            units += words[g] + words[h] + words[i] + words[j] + words[k] + words[m]
            value = small[units & 255] + small[(units >> 8 & 255) + 256]
            value += small[(units >> 16 & 255) + 512] + small[(units >> 24 & 255) + 768]
            units = words[a + 1] + words[b + 1] + words[c + 1] + words[d + 1]
            units += words[e + 1] + words[f + 1] + words[g + 1] + words[h + 1]
            units += words[i + 1] + words[j + 1] + words[k + 1] + words[m + 1]
            value += small[(units & 255) + 1024] + small[(units >> 8 & 255) + 1280]
            value += small[(units >> 16 & 255) + 1536] + small[(units >> 24 & 255) + 1792]
            value += 2 - 128 * _UNITS
            if words[HOPE]:
                hope = (mine + theirs) * words[HOPE]
                value = value - hope if words[at + _SIDE] ^ won >> 11 else value + hope
            value >>= 2
            value = ZERO + (left if value > left else 0 - left if value + left < 0 else value)
            continue

        # Queue the next mover's bins in the order that they should be tried.
        moves = 1 << small[(near << 3 & 2040) + _ORDER]
        moves |= 1 << small[(near >> 5 & 2040) + (_ORDER + 1)]
        moves |= 1 << small[(near >> 13 & 2040) + (_ORDER + 2)]
        moves |= 1 << small[(near >> 21 & 2040) + (_ORDER + 3)]
        moves |= 1 << small[(near_end << 3 & 2040) + (_ORDER + 4)]
        moves |= 1 << small[(near_end >> 5 & 2040) + (_ORDER + 5)]
        moves &= 0xFFFFFF
        if purple:
            purple = purple >> 16 | (purple & 0xFFF) << 16 if won >> 10 else purple
            purple &= _NO_PURPLE_STORES

        # Look in the memory for this position.
        side = words[at + _SIDE] ^ won >> 11
        key = 0
        first = 7
        if next_depth >= _REMEMBER_DEPTH:
            key = (near + purple + (side * words[HOPE] << 7)) * _MIXER & _KEY_BITS
            key = (key ^ key >> 15 ^ near_end) * _MIXER & _KEY_BITS
            key = (key ^ key >> 15 ^ far) * _MIXER & _KEY_BITS
            key = (key ^ key >> 15 ^ far_end) * _MIXER & _KEY_BITS | 1
            slot = (key >> words[_MEMORY_SHIFT] << 1) + MEMORY
            if words[slot] == key:
                entry = words[slot + 1]
                value = entry >> 4 & 2047
                if entry >> 16 >= next_depth:
                    if entry & _AT_LEAST and value >= next_beta:
                        continue
                    if entry & _AT_MOST and value <= next_alpha:
                        continue
                first = entry & 7
                if first < 6 and moves & _ANY_GROUP << first:
                    moves = moves & (-1 ^ _ANY_GROUP << first) | 1 << first

        # Save this frame, and start one for the new position.
        words[at + _QUEUE] = queue << 3 | pit
        words[at + _ALPHA] = alpha
        words[at + _BEST] = best
        words[at + _WON] = won
        at += _FRAME
        words[at] = near
        words[at + 1] = near_end
        words[at + 2] = far
        words[at + 3] = far_end
        if mine + theirs <= words[ASK_STONES] and next_depth >= words[ASK_DEPTH] and not purple:
            words[_AT] = at - _FRAME
            words[WORK] = work
            return at
        words[at + 4] = purple
        words[at + _DEPTH] = depth = next_depth
        words[at + _BETA] = beta = next_beta
        words[at + _KEY] = key
        words[at + _SIDE] = side
        queue = moves
        alpha = next_alpha
        best = first
        value = 0
