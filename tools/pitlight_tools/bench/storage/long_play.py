"""For MicroPython's unix port: plays every game in turn, through the whole firmware.

    long_play.py IMAGE SEED MOVES_SO_FAR MOVES MOVES_A_VISIT < lines of "SIZE PATH" to install

Each line that it prints is a word and its figures. `mem_info` follows each `heap` line.
A MemoryError ends it early, as it resets the chip; another run carries on from the same image.
"""

import gc
import sys

from pitlight.packing import Packed, spares

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pitlight_tools.bench.storage import flash_disk
    from pitlight_tools.bench.storage.tidy_hand import TidyHand
else:
    with Packed():
        import flash_disk
        from tidy_hand import TidyHand

from pitlight import games  # noqa: E402
from pitlight.drivers import heap  # noqa: E402
from pitlight.ports import BACK, HINT, KNOB, TICKS_MASK  # noqa: E402
from pitlight.store.settings import PERSON, seat_key  # noqa: E402
from pitlight.supervisor import recover  # noqa: E402

_MOST_IDLE_ACTS = 200


def _report_heap(subject: str) -> None:
    gc.collect()
    print("heap", subject)
    __import__("micropython").mem_info()


def _choose_settings(hand: TidyHand) -> None:
    game, change = hand.table.game, hand.app.change_setting
    for key, _, values in game.options:
        change(key, hand.pick(values))
    change(seat_key(0), hand.pick((PERSON, PERSON, PERSON, "1", "2")))


def _meddle(hand: TidyHand) -> None:
    """Now and then, what people do between moves."""
    whim = hand.chance.below(400)
    if whim < 8:
        hand.press(BACK)
    elif whim < 10:
        hand.press(KNOB)
        hand.turn(-2)
        hand.press(KNOB)  # the brightness
        hand.press(BACK)
    elif whim < 11:
        hand.press(HINT)
    elif whim < 12:
        hand.board.line = b"show"


def _visit(hand: TidyHand, name: str, moves: int, tally: dict[str, int]) -> None:
    """Until the tally reaches that many moves."""
    hand.board.now_ms = TICKS_MASK - hand.chance.below(200 * (moves - tally["moves"]))
    hand.lay(name)
    table = hand.table
    _choose_settings(hand)
    players, idle_acts = hand.pick(table.game.player_counts), 0
    while tally["moves"] < moves:
        session = table.session
        before = session.entry.moves if session else 0
        hand.act(players)
        made = session.entry.moves - before if session else 0
        tally["begun"] += table.session is not session
        tally["moves"] += made
        idle_acts = 0 if made else idle_acts + 1
        assert idle_acts < _MOST_IDLE_ACTS, f"{name} is stuck: {table.mode.headline()}"
        if made:
            tally["unsaved"] += hand.app.storage.disk_full
            _meddle(hand)
    table.opponent()  # as late as a first Hint might load it
    _report_heap(name)


def _install(flash: flash_disk.Flash) -> None:
    files = flash_disk.format_disk(flash)
    for line in sys.stdin:
        flash_disk.occupy(line.split()[1], int(line.split()[0]))
    disk_bytes = flash_disk.BLOCKS * flash_disk.BLOCK_BYTES
    print("free", flash_disk.fill_up(files, "filling"), disk_bytes)
    files.remove("filling")
    for block in range(flash_disk.BLOCKS):
        flash.erases[block] = 0


def main(image: str, seed: int, played: int, moves: int, moves_a_visit: int) -> None:
    with Packed():
        flash = flash_disk.Flash(open(image, "r+b" if played else "w+b"))  # noqa: SIM115
        if not played:
            _install(flash)
        hand = TidyHand(flash_disk.mount(flash), seed + played)
        hand.board.tidy_heap = heap.tidy
    tally, names = {"moves": played, "begun": 0, "unsaved": 0}, games.names()
    try:
        while tally["moves"] < moves:
            visit = tally["moves"] // moves_a_visit
            name = names[visit % len(names)]
            _visit(hand, name, (visit + 1) * moves_a_visit, tally)
            if name == names[-1]:
                hand.lay(None)
                spares.clear()  # there are up to two, as it happens
                _report_heap("none")
    except MemoryError as error:
        recover(hand.board, hand.app, error)
        sys.print_exception(error)  # type: ignore[attr-defined]
    print("played", tally["moves"], tally["begun"], tally["unsaved"])
    for count in flash.erases:
        print("erases", count)


if __name__ == "__main__":
    main(sys.argv[1], *map(int, sys.argv[2:]))
