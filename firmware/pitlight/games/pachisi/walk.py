"""Visits the positions that a rolled state can lead to, one a call, without allocating.

The walk lives in an array of WALK_WORDS integers. Its first MOST_INPUTS are scratch, which others
may use between calls. Then come its depth, and a frame for each step of the move so far.
"""

from pitlight.games.game import DONE, LAST
from pitlight.games.pachisi.features import MOST_INPUTS
from pitlight.games.pachisi.moves import (
    MEANS_SHIFT,
    MOST_STEPS,
    SPENT,
    STATE_BYTES,
    list_steps,
    take_step,
)
from pitlight.viper import const, micropython, ptr8, ptr32

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from array import array

# A frame is how many steps are still to try, the steps, and the state that they start from.
_FRAME_WORDS = 1 + MOST_STEPS + STATE_BYTES
_MOST_FRAMES = 19  # the start, two dice, twelve captures and four tokens home
WALK_WORDS = MOST_INPUTS + 1 + _MOST_FRAMES * _FRAME_WORDS


@micropython.viper
def descend(state: object, walk: object, depth: int) -> int:
    """Make `state` the walk's frame at that depth. Depth 0 begins a walk."""
    held = ptr8(state)
    words = ptr32(walk)
    count = int(list_steps(state, walk))
    frame = int(MOST_INPUTS)
    words[frame] = depth
    frame += 1 + depth * int(_FRAME_WORDS)
    # Second die then first leads where first then second does.
    skip_first_die = depth > 0 and held[int(SPENT)] == 2
    means_shift = int(MEANS_SHIFT)
    kept = 0
    for index in range(count):
        step = words[index]
        if not (skip_first_die and step >> means_shift == 0 and index < count - 1):
            kept += 1
            words[frame + kept] = step
    words[frame] = kept
    frame += 1 + int(MOST_STEPS)
    size = int(STATE_BYTES)
    for index in range(size):
        words[frame + index] = held[index]
    return 0


@micropython.viper
def next_position(state: object, walk: object) -> int:
    """Put the next position in `state`. Says how many steps lead there, or 0 after the last."""
    held = ptr8(state)
    words = ptr32(walk)
    frames = int(MOST_INPUTS) + 1
    frame_words = int(_FRAME_WORDS)
    depth = words[frames - 1]
    while words[frames + depth * frame_words] == 0:
        if depth == 0:
            return 0
        depth -= 1
    words[frames - 1] = depth
    frame = frames + depth * frame_words
    saved = frame + 1 + int(MOST_STEPS)
    size = int(STATE_BYTES)
    for index in range(size):
        held[index] = words[saved + index]
    step = words[frame + words[frame]]
    words[frame] -= 1
    take_step(state, step)
    if step & int(LAST):
        return depth + 1
    # Any move may end after its first step, and DONE is always listed last.
    descend(state, walk, depth + 1)
    words[frame + frame_words] -= 1
    take_step(state, DONE)
    return depth + 2


def path(walk: "array[int]", length: int) -> list[int]:
    """The steps to the position just visited."""
    frames = range(MOST_INPUTS + 1, MOST_INPUTS + 1 + length * _FRAME_WORDS, _FRAME_WORDS)
    return [walk[frame + walk[frame] + 1] for frame in frames]
