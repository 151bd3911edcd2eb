"""Which of a bin's many purple choices the stones on the board point to."""

from pitlight.games.game import CAPTURE, OWN_SHIFT, source
from pitlight.games.mancala.layout import LAYOUT
from pitlight.games.mancala.sowing import MOVER, stones
from pitlight.viper import const, micropython, ptr8

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

_HANDFUL = const(8)
_ENOUGH_UNDER_WAY = const(4)
_LAP = const(13)
_RESULT_SEEN = const(-1)


def _clues(state: bytes, pit: int, seen: bytearray) -> int:
    """Bit n says that drop n of a lap has room left for a purple stone, and bit 13 + n that one
    has appeared there. The source and the store can hold anything, so they tell nothing.
    """
    count, store = stones(state, pit), 6 if pit < 6 else 13
    clues = 0
    place = pit
    for drop in range(_LAP):
        place = (place + (2 if place + 1 == 19 - store else 1)) % 14
        white = 2 * place
        if place == pit or place == store:
            clues |= 1 << drop
            continue
        if seen[white] < state[white] + (count - drop + _LAP - 1) // _LAP:
            clues |= 1 << drop
        if seen[white + 1] > state[white + 1]:
            clues |= 1 << _LAP + drop
    return clues


@micropython.viper
def _plainest_first(steps: object, clues: int) -> object:
    """The steps that follow the clues. Those that capture come last."""
    plain = []
    capturing = []
    own_shift = int(OWN_SHIFT)
    for step in steps:  # type: ignore[attr-defined]
        bits = int(step)
        first = (bits >> own_shift & 31) - 1
        drops = 1 << first % _LAP | 1 << (first + (bits >> own_shift + 5)) % _LAP
        if drops & clues == drops and clues >> _LAP | drops == drops:
            if bits & int(CAPTURE):
                capturing.append(step)
            else:
                plain.append(step)
    return plain + capturing


@micropython.viper
def _strays(sensed: ptr8, final: ptr8, sown: ptr8, start: ptr8, capacity: ptr8, pit: int) -> int:
    """How many stones are seen out of the step's reach, or _RESULT_SEEN."""
    strays = 0
    finished = True
    for place in range(14):
        white = 2 * place
        full = sensed[white] + sensed[white + 1] >= capacity[place]
        emptied = place == pit or final[white] + final[white + 1] < sown[white] + sown[white + 1]
        for index in range(white, white + 2):
            now, most = sensed[index], sown[index]
            before, after = start[index], final[index]
            if before > most:
                most = before
            if after > most:
                most = after
            if now > most:
                strays += now - most
            elif now < before and not full and not emptied:
                strays += before - now
            if now > after or (now < after and not full):
                finished = False
    return _RESULT_SEEN if finished else strays


def _may_be_finished(state: bytes, seen: bytearray) -> bool:
    """Whether no stone is missing, or a full place's tray may hold those that are."""
    if sum(seen) == sum(state[:MOVER]):
        return True
    return any(seen[2 * n] + seen[2 * n + 1] >= room for n, room in enumerate(LAYOUT.capacity))


def likely(
    state: bytes,
    steps: list[int],
    seen: bytearray,
    sown_and_final: "Callable[[bytes, int], tuple[bytearray, bytearray]]",
) -> list[int]:
    """The steps whose result is seen, one for each result; then those under way, plainest first.

    If the stones fit no step, it gives those that they come nearest to.
    """
    pit = source(steps[0])
    if seen[: 2 * pit] == state[: 2 * pit] and seen[2 * pit + 2 :] == state[2 * pit + 2 : MOVER]:
        for step in steps:  # The stones have only been lifted so far.
            if not step & CAPTURE:
                return [step]
        return steps[:1]
    fitting: list[int] = _plainest_first(steps, _clues(state, pit, seen))  # type: ignore[assignment]
    steps = fitting or steps[:_HANDFUL]
    try_all = _may_be_finished(state, seen)
    finished: dict[bytes, int] = {}
    nearest: list[int] = []
    fewest_strays = 999
    for step in steps:
        sown, final = sown_and_final(state, step)
        strays = _strays(seen, final, sown, state, LAYOUT.capacity, pit)
        if strays == _RESULT_SEEN:
            finished.setdefault(bytes(final), step)
        elif strays < fewest_strays:
            nearest, fewest_strays = [step], strays
        elif strays == fewest_strays:
            nearest.append(step)
        if not try_all and fewest_strays == 0 and len(nearest) == _ENOUGH_UNDER_WAY:
            break
    if finished and fewest_strays:
        nearest = []
    return (sorted(finished.values()) + nearest)[:_HANDFUL]
