"""For MicroPython's unix port: records a game's flash operations, then cuts the power in each.

    littlefs_cuts.py HARNESS_FOLDER GAME SEED [forgetful]

It prints counts as WORD NUMBER. `forgetful` removes a file before it replaces it: a fault to catch.
"""

# ruff: noqa: RUF005, B905

import gc
import io
import random
import sys

sys.path.append(sys.argv[1])

from flash_disk import BLOCK_BYTES, BLOCKS, PAGE_BYTES, Flash, format_disk, mount, occupy
from tidy_hand import TidyHand

from pitlight import games
from pitlight.games.game import NOBODY
from pitlight.play.history import resume, take_back
from pitlight.play.session import begin
from pitlight.ports import BACK
from pitlight.store import game_files
from pitlight.store.storage import Storage

ERASED = b"\xff" * BLOCK_BYTES
PARKED = "cover-21"


class Recorder(Flash):
    """Like the real chip, it programs a page at a time and can only clear bits."""

    def __init__(self, image):
        super().__init__(io.BytesIO(image))
        self.log = []

    def read(self, address, length):
        self.stream.seek(address)
        return self.stream.read(length)

    def put(self, address, content):
        self.stream.seek(address)
        self.stream.write(content)

    def _change(self, address, content):
        self.log.append((address, self.read(address, len(content)), content))
        self.put(address, content)

    def writeblocks(self, block, buffer, offset):
        for start in range(0, len(buffer), PAGE_BYTES):
            address = block * BLOCK_BYTES + offset + start
            page, old = bytes(buffer[start : start + PAGE_BYTES]), self.read(address, PAGE_BYTES)
            if old != ERASED[:PAGE_BYTES]:
                page = bytes(a & b for a, b in zip(old, page))
            self._change(address, page)

    def erase(self, block):
        self._change(block * BLOCK_BYTES, ERASED)

    def undo(self):
        while self.log:
            address, before, _ = self.log.pop()
            self.put(address, before)


def situation(session):
    return session and (session.journal.seed, session.entry.moves, session.position, session.roll)


def documents(storage):
    return [dict(storage.settings.stored), storage.calibration.as_stored()]


class Watched(Storage):
    """Notes what the board has in memory each time that it believes it has saved that."""

    def watch(self, hand, flash):
        self.hand, self.flash = hand, flash
        self.saved = [[(0, value)] for value in [None] + documents(self)]

    def _note(self, which, value):
        assert not self.disk_full
        self.saved[which].append((len(self.flash.log), value))

    def save_game(self, journal):
        super().save_game(journal)
        self._note(0, situation(self.hand.session))

    def save_settings(self):
        super().save_settings()
        self._note(1, documents(self)[0])

    def save_calibration(self):
        super().save_calibration()
        self._note(2, documents(self)[1])


def play(files, flash, name, seed):
    """A whole game with take-backs and changes of setting, and three moves of the rematch."""
    sys.modules["pitlight.app"].Storage = Watched
    hand = TidyHand(files, seed)
    storage = hand.app.storage
    storage.watch(hand, flash)
    hand.lay(name)
    acts = 0
    while hand.session is None or hand.session.mover != NOBODY:
        hand.act()
        acts += 1
        if acts % 13 == 0:
            hand.press(BACK)
        if acts % 11 == 0:
            hand.change_setting("brightness", str(1 + acts // 11 % 5))
        if acts == 9:
            for _ in range(170):  # long enough to learn the zeros and save them
                hand.wait(100)
    finished = hand.session
    while hand.session is finished or hand.session.entry.moves < 3:
        hand.act()
    hand.wait()
    print("moves", finished.entry.moves)
    with files.open(finished.journal.file_name, "rb") as file:
        print("take-backs", file.read().count(b"\nb\t"))
    return storage.saved


def tears(before, after):
    """Not begun, cut at some byte, and with bits changed at random."""
    cut = random.randrange(1, len(after))
    late = random.randrange(len(after) - 64)
    mixed = bytearray(after)
    for at in range(late, late + 64) if random.getrandbits(1) else range(0, len(after), 7):
        mask = random.getrandbits(8)
        mixed[at] = before[at] & mask | after[at] & ~mask
    return before, after[:cut] + before[cut:], mixed


def allowed(saved, done):
    """What was last saved, or what was being saved."""
    count = sum(at <= done for at, _ in saved)
    return [value for _, value in saved[count - 1 : count + 1]]


def check(flash, game, parked, saved, done):
    files = mount(flash)
    storage, session = Storage(files, "full"), resume(files, game, 0)
    for which, value in enumerate([situation(session)] + documents(storage)):
        assert value in allowed(saved[which], done), f"lost {which} at operation {done}"

    session = session or begin(files, game, game.start(2, 0), 1)
    if session.entry.moves:
        assert take_back(session), f"no take-back at operation {done}"
    session.commit("resign", session.position)
    storage.save_game(session.journal)
    storage.settings.set("sound", "off")
    storage.save_settings()
    files = mount(flash)
    assert situation(resume(files, game, 0)) == situation(session), f"unsaved after {done}"
    assert documents(Storage(files, "full")) == documents(storage)
    assert situation(resume(files, parked.game, 0)) == situation(parked)


def forgetfully(files, name, parts, write_whole=game_files.write_whole):
    if name in files.names():
        files.remove(name)
    write_whole(files, name, parts)


def main(name, seed, forgetful=False):
    if forgetful:
        game_files.write_whole = forgetfully
    random.seed(int(seed))
    flash = Flash(io.BytesIO(bytes(BLOCKS * BLOCK_BYTES)))
    files = format_disk(flash)
    # So little room that blocks are used again, and the rematch pushes a record out.
    occupy("firmware", files.free_bytes() - 12 * BLOCK_BYTES)
    other = games.load(PARKED)
    for number in range(3):
        parked = begin(files, other, other.start(2, 0), number)
        for _ in range(60):
            parked.roll_dice()
        parked.journal.flush()
        parked = resume(files, other, 0)
    start = flash.stream.getvalue()
    flash = Recorder(start)
    files = mount(flash)
    saved = play(files, flash, name, int(seed))
    operations, game = flash.log, games.load(name)
    print("records-dropped", 3 - sum(PARKED in name for name in files.names()))

    gc.threshold(-1)  # The firmware's frequent collections are slow in a heap this large.
    flash, cuts = Recorder(start), 0
    for done, (address, before, after) in enumerate(operations):
        for torn in tears(before, after):
            flash.put(address, torn)
            check(flash, game, parked, saved, done)
            flash.undo()
            cuts += 1
        flash.put(address, after)
    check(flash, game, parked, saved, len(operations))
    for word, each in zip(("game", "settings", "calibration"), saved):
        print(word + "-saves", len(each) - 1)
    print("erases", sum(len(after) == BLOCK_BYTES for _, _, after in operations))
    print("operations", len(operations))
    print("cuts", cuts)


main(*sys.argv[2:])
