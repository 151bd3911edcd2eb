"""Records from the files that the firmware's Session saves."""

import contextlib
import random

import pytest

from pitlight import games
from pitlight.errors import InputError
from pitlight.play.session import RESIGN
from pitlight.store.seal import seal, unseal
from pitlight_host.board_files import MemoryFiles
from pitlight_host.records import text
from pitlight_host.records.saved import match_of, saved_games
from support.records import play, play_match

MANCALA = games.load("mancala")


def moves_of(record):
    return [(entry.seat, entry.roll, entry.move, entry.after) for entry in record.entries]


def spoil(files, number):
    """Change one letter of the line that saved the move of that number, or of the header."""
    ((name, content),) = files.contents.items()
    lines = content.split(b"\n")
    at = max(
        (n for n, line in enumerate(lines) if line.split(b"\t")[:3:2] == [b"m", b"%d" % number]),
        default=0,
    )
    lines[at] = b"?" + lines[at][1:]
    files.contents[name] = b"\n".join(lines)
    return saved_games(files.contents)[0]


@pytest.mark.parametrize("name", games.names())
def test_a_record_has_the_moves_that_stand_and_survives_its_text(name):
    files = MemoryFiles()
    _, made = play(files, games.load(name), most_moves=50, take_backs=0.3)
    assert b"\nb\t" in next(iter(files.contents.values()))
    (record,) = saved_games(files.contents)[0].records
    assert (moves_of(record), record.notes) == (made, [])
    (again,) = text.read(text.write(record).encode())
    assert (again.start, again.entries) == (record.start, record.entries)


@pytest.mark.slow
@pytest.mark.parametrize("name", games.names())
def test_whole_games_under_any_rules_read_back_with_or_without_positions(name):
    for seed in range(4):
        rng, files = random.Random(seed), MemoryFiles()
        rules = {key: rng.choice(values) for key, _, values in games.load(name).options}
        _, made = play(files, games.load(name, rules), seed, most_moves=400)
        written = text.write(saved_games(files.contents)[0].records[0])
        bare = "\n".join(line.partition("=>")[0] for line in written.splitlines())
        assert moves_of(text.read(written.encode())[0]) == made
        assert text.write(text.read(bare.encode())[0]) == written


@pytest.mark.parametrize(("name", "result"), [("mancala", "A wins"), ("pachisi", "no winner")])
def test_a_resignation_ends_the_record(name, result):
    files = MemoryFiles()
    session, _ = play(files, games.load(name), most_moves=3)
    session.commit(RESIGN, session.position, 1)
    session.journal.flush()
    (saved,) = saved_games(files.contents)
    written = text.write(saved.records[0])
    assert saved.summary == result
    assert written.endswith(f"result {result}\n")
    assert text.read(written.encode())[0].entries == saved.records[0].entries


@pytest.mark.parametrize("seed", range(8))
def test_both_sides_of_a_damaged_move_are_kept(seed):
    files = MemoryFiles()
    _, made = play(files, MANCALA, seed, most_moves=20, take_backs=0.3)
    first, second = spoil(files, 10).records
    assert (moves_of(first), first.notes) == (made[:9], ["1 saved line is damaged"])
    assert (moves_of(second), second.notes) == (made[11:], ["moves 10 to 11 are lost"])
    assert (second.first_number, second.start) == (12, made[10][3])


def test_a_damaged_last_move_or_header_is_reported():
    files = MemoryFiles()
    _, made = play(files, MANCALA, most_moves=8)
    saved = spoil(files, 8)
    assert (moves_of(saved.records[0]), saved.summary) == (made[:7], "unfinished (damaged)")
    (record,) = spoil(files, -5).records
    assert moves_of(record) == made[:7]
    assert "rule options are lost" in record.notes[1]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("000001-mancala.game", b"", "no position"),
        ("000001-mancala.game", seal("pitlight-game 2\tmancala"), "update Pitlight"),
        ("000001-chess.game", b"", "unknown game"),
    ],
)
def test_an_unreadable_game_is_listed_and_says_why(name, content, cause):
    (saved,) = saved_games({name: content})
    assert saved.summary == "unreadable"
    with pytest.raises(InputError, match=cause):
        _ = saved.records


@pytest.mark.parametrize("name", ["backgammon", "pachisi"])
def test_saves_with_wrong_fields_under_right_checksums_never_crash(name):
    files, rng = MemoryFiles(), random.Random(1)
    play(files, games.load(name), most_moves=8, take_backs=0.2)
    ((file_name, content),) = files.contents.items()
    exported = 0
    for _ in range(100):
        lines = [(unseal(line) or "").split("\t") for line in content.splitlines()]
        line = rng.choice(lines)
        line[rng.randrange(len(line))] = rng.choice(["", "-1", "0", "9", "1,2,3", "resign", "x"])
        spoiled = b"".join(seal("\t".join(line)) if line[0] else b"\n" for line in lines)
        for saved in saved_games({file_name: spoiled}):
            assert saved.summary
            with contextlib.suppress(InputError):
                exported += bool([text.write(record) for record in saved.records])
    assert exported > 50


def test_a_match_s_games_are_found_among_others():
    files, game = MemoryFiles(), games.load("backgammon", {"match": "3", "cube": "yes"})
    first = len(play_match(files, game, 3))
    play(files, MANCALA, most_moves=2)
    second = len(play_match(files, game, 3))
    kept_games = saved_games(files.contents)
    assert first > 1
    assert match_of(kept_games[1], kept_games) == kept_games[:first]
    assert match_of(kept_games[first], kept_games) == [kept_games[first]]
    assert match_of(kept_games[-second], kept_games) == kept_games[-second:]
