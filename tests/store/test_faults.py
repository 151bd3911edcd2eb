"""Unexpected exceptions in `run`."""

import pytest

from pitlight import supervisor as firmware
from pitlight.ports import TICKS_MASK
from pitlight.store import game_files
from pitlight.store.faults import FAULTS, log_fault
from pitlight_host.board_files import MemoryFiles
from support.endurance import play, switched_on


class CountingFiles(MemoryFiles):
    writes = 0

    def open(self, name, mode):
        self.writes += mode != "rb"
        return super().open(name, mode)


def run(hand, monkeypatch, is_faulty, lives, step_ms=20, fault=ZeroDivisionError):
    """`run` with the hand's pieces, for that many starts. Returns the last App, after a second."""
    board, apps, real_app = hand.board, [], firmware.App

    class Faulty(real_app):
        def __init__(self, *words):
            super().__init__(*words)
            self.age_ms = 0
            apps.append(self)

        def tick(self):
            board.now_ms = (board.now_ms + step_ms) & TICKS_MASK
            self.age_ms += step_ms
            super().tick()
            self.last_runner = self.runner
            if len(apps) == lives:
                if self.age_ms > 50 * step_ms:
                    raise KeyboardInterrupt
            elif is_faulty(self):
                raise fault("a slip")

    monkeypatch.setattr(firmware, "App", Faulty)
    with pytest.raises(KeyboardInterrupt):
        firmware.run(board)
    return apps[-1]


def playing(moves):
    hand = switched_on(CountingFiles(), "stone-sprint")
    play(hand, moves)
    return hand, hand.board.files


def test_an_exception_is_logged_and_the_game_resumes_with_its_unsaved_roll(monkeypatch):
    hand, files = playing(3)

    def after_a_roll(app):
        return app.runner and not app.runner.situation.session.roll_dice((5,))

    session = run(hand, monkeypatch, after_a_roll, lives=2).last_runner.situation.session
    assert (session.position, session.roll) == (hand.session.position, (5,))
    log = files.contents[FAULTS].decode()
    assert log.startswith("pitlight-fault 1 ") and log.endswith("ZeroDivisionError: a slip\n")


@pytest.mark.slow
@pytest.mark.parametrize("after_ms", [0, 12_000])
def test_a_fault_that_recurs_is_written_once(monkeypatch, after_ms):
    hand, files = playing(3)
    files.writes = 0
    run(hand, monkeypatch, lambda app: app.age_ms > after_ms, lives=20, step_ms=250)
    assert files.contents[FAULTS].count(b"pitlight-fault") == 1
    assert files.writes == 1


@pytest.mark.slow
def test_a_fault_in_every_new_game_does_not_fill_the_disk(monkeypatch):
    hand, files = playing(1)
    hand.arrange(hand.game.arrange(hand.game.start(2, 0)))
    run(hand, monkeypatch, lambda app: app.age_ms > 1500, lives=40, step_ms=50)
    assert 1 < len(game_files.oldest_first(files)) <= 5


def test_a_saved_game_that_always_fails_is_left_as_a_record(monkeypatch):
    hand, files = playing(3)
    saved = dict(files.contents)
    last = run(hand, monkeypatch, lambda app: app.runner and app.runner.situation.session, lives=4)
    assert last.last_runner.mode.headline() == "Set up"
    assert saved.items() <= files.contents.items()


@pytest.mark.parametrize(
    ("fault", "after_ms", "resets"),
    [(MemoryError, 11_000, 1), (MemoryError, 2000, 0), (ZeroDivisionError, 11_000, 0)],
)
def test_only_a_heap_that_has_worn_out_resets_the_chip(monkeypatch, fault, after_ms, resets):
    hand, files = playing(1)
    logged = []

    hand.board.restart = lambda note: logged.append(FAULTS in files.contents)
    run(hand, monkeypatch, lambda app: app.age_ms > after_ms, 2, 500, fault)
    assert logged == [True] * resets


def test_the_log_stays_small():
    files = MemoryFiles()
    for number in range(500):
        log_fault(files, ValueError(number))
    log_fault(files, ValueError("x" * 50_000))
    assert sorted(files.contents) == [FAULTS, FAULTS + ".old"]
    assert b"ValueError: 499" in files.contents[FAULTS + ".old"]
    assert max(map(len, files.contents.values())) <= 6000
