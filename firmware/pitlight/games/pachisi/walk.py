"""Visits the positions that a rolled state can lead to, one a call, without allocating.

A walk has two buffers. Its WALK_BYTES hold the position visited, and then the state that each step
so far started from. Its WALK_WORDS start with scratch, which others may use between calls. Then
come its depth, and a frame for each step: how many are still to try, and those steps.
"""

from pitlight.games.game import DONE, LAST
from pitlight.games.pachisi.moves import list_steps, take_step
from pitlight.viper import const, micropython, ptr8, ptr32

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from array import array

# These repeat moves.py and features.py, because only a module's own constants compile to numbers.
_STATE_BYTES = const(26)
_SPENT = const(22)
_MEANS_SHIFT = const(26)
_MOST_STEPS = const(16)
_MOST_INPUTS = const(64)

_DEPTH = const(_MOST_INPUTS)
_FRAMES = const(_DEPTH + 1)
_FRAME_WORDS = const(1 + _MOST_STEPS)
_MOST_FRAMES = const(19)  # The start, two dice, twelve captures and four tokens home take one each.
WALK_WORDS = const(_FRAMES + _MOST_FRAMES * _FRAME_WORDS)
WALK_BYTES = const((1 + _MOST_FRAMES) * _STATE_BYTES)


@micropython.viper
def descend(held: ptr8, words: ptr32, depth: int) -> int:
    """Make the state at the start of `held` the frame at that depth. Depth 0 begins a walk."""
    count = int(list_steps(held, words))
    words[_DEPTH] = depth
    frame = _FRAMES + depth * _FRAME_WORDS
    # The second die and then the first leads where the first and then the second does.
    skip_first_die = depth > 0 and held[_SPENT] == 2
    kept = 0
    for index in range(count):
        step = words[index]
        if not (skip_first_die and step >> _MEANS_SHIFT == 0 and index < count - 1):
            kept += 1
            words[frame + kept] = step
    words[frame] = kept
    saved = (depth + 1) * _STATE_BYTES
    index = _STATE_BYTES
    while index:
        index -= 1
        held[saved + index] = held[index]
    return 0


@micropython.viper
def next_position(held: ptr8, words: ptr32) -> int:
    """Put the next position at the start of `held`. Returns how many steps lead there, or 0."""
    depth = words[_DEPTH]
    while not words[_FRAMES + depth * _FRAME_WORDS]:
        if not depth:
            return 0
        depth -= 1
    words[_DEPTH] = depth
    saved = (depth + 1) * _STATE_BYTES
    index = _STATE_BYTES
    while index:
        index -= 1
        held[index] = held[saved + index]
    frame = _FRAMES + depth * _FRAME_WORDS
    step = words[frame + words[frame]]
    words[frame] -= 1
    take_step(held, step)
    if step & int(LAST):
        return depth + 1
    # Any move may end after its first step, and DONE is always listed last.
    descend(held, words, depth + 1)
    words[frame + _FRAME_WORDS] -= 1
    take_step(held, DONE)
    return depth + 2


def path(words: "array[int]", length: int) -> list[int]:
    """The steps to the position just visited."""
    frames = range(_FRAMES, _FRAMES + length * _FRAME_WORDS, _FRAME_WORDS)
    return [words[frame + words[frame] + 1] for frame in frames]
