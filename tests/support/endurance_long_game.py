"""For MicroPython's unix port: one very long game on littlefs, resumed and then taken back.

    endurance_long_game.py HARNESS_FOLDER IMAGE MOVES

It prints the heap that is in use, and that steps allocate, as WORD NUMBER.
"""

import gc
import sys

sys.path.append(sys.argv[1])

from flash_disk import Flash, format_disk

from pitlight import games
from pitlight.games.game import DONE
from pitlight.play.history import resume, take_back
from pitlight.play.session import begin


def allocated_by(action):
    gc.collect()
    before = gc.mem_alloc()
    action()
    return gc.mem_alloc() - before


def report(word, files, session):
    print(word + "-resume", allocated_by(lambda: resume(files, session.game, 0)))
    resumed = resume(files, session.game, 0)
    print(word + "-take-back", allocated_by(lambda: take_back(resumed)))
    gc.collect()
    print(word + "-held", gc.mem_alloc())


def main(stream, moves):
    files, game = format_disk(Flash(stream)), games.load("cover-21")
    session = begin(files, game, game.start(2, 0), 1)
    while session.entry.moves < moves:
        session.roll_dice((1, 1))  # once that space is covered, every turn is a pass
        step = game.steps(session.state)[0]
        steps, state = [step], game.play(session.state, step)
        session.commit(game.describe(session.state, steps), state)
        session.journal.flush()
        if session.entry.moves == 100:
            assert step == DONE
            report("usual", files, session)
    report("long", files, session)

    session = resume(files, game, 0)
    print("resumed-at", session.entry.moves)
    taken_back = 0
    while take_back(session):
        taken_back += 1
        session.journal.flush()
    print("taken-back", taken_back)
    assert resume(files, game, 0).position == game.start(2, 0)
    gc.collect()
    print("finally-held", gc.mem_alloc())


with open(sys.argv[2], "w+b") as image:
    main(image, int(sys.argv[3]))
