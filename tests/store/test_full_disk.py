"""A disk with no room, and which files give way."""

import errno

import pytest

from pitlight import games
from pitlight.play.history import resume, take_back
from pitlight.play.session import begin
from pitlight.store import game_files
from pitlight.store.storage import Storage
from pitlight_host.board_files import MemoryFiles
from pitlight_sim.player import play_move
from support.endurance import on_micropython, play, sample_files, switched_on
from support.play import cut_power, words
from support.sim import at_random, started

RECORD = "000006-backgammon.game"


def fill(files):
    files.contents["other"] = bytes(files.free_bytes())


def test_a_full_disk_is_shown_and_play_goes_on_until_saving_resumes():
    simulation, choose = started("mancala"), at_random(1)
    play_move(simulation, choose)
    fill(simulation.rig.files)
    simulation.ask("set brightness=5")
    for _ in range(2):
        play_move(simulation, choose)
    assert "Disk full: not saved" in words(simulation)
    simulation.rig.files.remove("other")
    play_move(simulation, choose)
    assert "Disk full" not in words(simulation)
    shown = simulation.show()
    cut_power(simulation)
    assert simulation.show() == shown and shown["moves"] == "4"
    assert simulation.ask("settings")["brightness"] == "5"


def test_records_give_way_to_a_move_and_parked_games_never_do():
    files = sample_files()
    fill(files)
    parked = {
        name: files.contents[name] for name in game_files.oldest_first(files) if name != RECORD
    }
    del parked["000003-cover-21.game"]
    hand = switched_on(files, "cover-21")
    play(hand, 1)
    assert RECORD not in files.contents and not hand.app.storage.disk_full
    play(hand, 25)
    assert hand.app.storage.disk_full
    assert {name: files.contents[name] for name in parked} == parked


def test_records_give_way_to_settings():
    files = sample_files()
    fill(files)
    storage = Storage(files, "full")
    storage.settings.set("sound", "off")
    storage.save_settings()
    assert Storage(files, "full").settings.get("sound") == "off" and RECORD not in files.contents


def test_a_fault_that_is_no_lack_of_room_costs_no_record(monkeypatch):
    files = sample_files()
    session, real_open = resume(files, games.load("cover-21"), 0), files.open

    def failing(name, mode):
        if mode != "rb":
            raise OSError(errno.EIO, "no write")
        return real_open(name, mode)

    monkeypatch.setattr(files, "open", failing)
    session.roll_dice()
    with pytest.raises(OSError, match="no write"):
        session.journal.flush()
    assert RECORD in files.contents


def test_unsaved_moves_and_take_backs_do_not_pile_up():
    files, game = MemoryFiles(), games.load("cover-21")
    session = begin(files, game, game.start(2, 0), 1)

    def pass_turns(count):
        for _ in range(count):
            session.roll_dice()
            session.commit("pass", session.position)
            storage.save_game(session.journal)
            assert len(session.journal.waiting) < 1200

    storage = Storage(files, "full")
    pass_turns(200)
    fill(files)
    for _ in range(150):
        assert take_back(session)
        assert len(session.journal.waiting) < 100
    pass_turns(200)
    files.remove("other")
    storage.save_game(session.journal)
    assert resume(files, game, 0).entry.moves == 250


def test_at_most_a_hundred_games_are_kept():
    files, game = sample_files(), games.load("cover-21")
    for seed in range(120):
        begin(files, game, game.start(2, 0), seed).journal.flush()
    names = game_files.oldest_first(files)
    assert len(names) == 100 and names[0] == "000001-mancala.game"


@pytest.mark.slow
@pytest.mark.needs("micropython")
def test_littlefs_fills_up_and_recovers_in_the_same_way(tmp_path):
    found = on_micropython("littlefs_full.py", tmp_path / "disk")
    assert found == {"full": 1, "saved-when-full": 0, "still-full": 0, "lost": 0, "brightness": 5}


def test_a_calibration_that_the_heap_has_no_room_for_is_saved_after_the_next_move(monkeypatch):
    def crowded():
        raise MemoryError

    files = MemoryFiles()
    hand = switched_on(files, "cover-21")
    storage = hand.app.storage
    with monkeypatch.context() as patch:
        patch.setattr(storage.calibration, "as_stored", crowded)
        storage.save_calibration()
    assert not (storage.disk_full or storage.calibration.changed)
    play(hand, 1)
    hand.wait(16_000)
    assert "calibration" in files.contents


def test_a_move_that_the_heap_has_no_room_for_is_put_off_only_once(monkeypatch):
    def crowded(*_):
        raise MemoryError

    files = sample_files()
    storage, session = Storage(files, "full"), resume(files, games.load("cover-21"), 0)
    session.commit("resign", session.position)
    with monkeypatch.context() as patch:
        patch.setattr(files, "open", crowded)
        storage.save_game(session.journal)
        assert not (storage.disk_full or storage.has_news(session.journal))
        with pytest.raises(MemoryError):
            storage.save_game(session.journal)
    storage.save_game(session.journal)
    assert resume(files, session.game, 0).resigned == 0


def test_a_game_that_outgrows_the_disk_gives_up_its_early_moves_and_is_still_saved():
    files, game = MemoryFiles(), games.load("cover-21")
    files.capacity_bytes = 120_000
    session = begin(files, game, game.start(2, 0), 1)
    for _ in range(4000):
        session.roll_dice((1, 1))  # once that space is covered, every turn is a pass
        session.commit("pass", game.play(session.state, game.steps(session.state)[0]))
        session.journal.flush()
        assert files.free_bytes() > 20_000
    resumed = resume(files, game, 0)
    assert (resumed.entry.moves, resumed.position) == (4000, session.position)
    assert take_back(resumed) and resumed.entry.moves == 3999
