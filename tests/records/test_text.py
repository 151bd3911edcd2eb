"""The plain text of records, as people write, spoil and save it."""

import random
import re
from pathlib import Path

import pytest

from pitlight import games
from pitlight.errors import InputError
from pitlight_host.records import text
from support.records import record_of

SAMPLE = (Path(__file__).parent / "samples/record-1.txt").read_text()
MANUAL = (Path(__file__).parents[2] / "docs/records.md").read_text()


def rewritten(typed):
    return "\n".join(map(text.write, text.read(typed.encode())))


def test_the_stored_sample_reads_and_is_written_the_same():
    (record,) = text.read(SAMPLE.encode())
    assert [entry.move for entry in record.entries] == ["8/5 6/5", "24/13", "double", "drop"]
    assert text.write(record) == SAMPLE


def test_the_manual_s_records_are_legal():
    examples = re.findall(r"```text\n(.*?)```", MANUAL, re.S)
    assert [len(text.read(example.encode())[0].entries) for example in examples] == [4, 3]


@pytest.mark.parametrize(
    "typed",
    [
        "\ufeff" + SAMPLE.replace("\n", "\r\n"),
        SAMPLE.replace("\n", "\r"),
        SAMPLE.replace("\n", " \t\n\n").replace(" ", "\t "),
        SAMPLE.replace(" ", "\u00a0"),
        SAMPLE.strip(),
        "# Caf\u00e9 final\n" + SAMPLE.replace("\n", "  # so: it => goes\n"),
        SAMPLE.replace("White", "WHITE").replace("game backgammon", "Game: Backgammon"),
        SAMPLE.replace("8/5 6/5", "6/5  8/5").replace("3,1", "3, 1").replace("e=y", "e = y"),
        re.sub(r"=>.*|(?m:^ +\d\. |^start.*|^result.*)", "", SAMPLE),
        re.sub(r"(=> \S+).*", r"\1", SAMPLE),
    ],
)
def test_a_record_as_people_save_it_reads_like_a_clean_one(typed):
    assert rewritten(typed) == SAMPLE


def test_a_file_may_hold_several_games():
    both = SAMPLE + "\n" + text.write(record_of("mancala"))
    assert rewritten(both) == both


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("pitlight-record 1\n", "", "line 1: a record is UTF-8 text that starts with"),
        ("record 1", "record 2", "line 1: this Pitlight reads version 1, not '2'"),
        ("game backgammon", "", "line 3: expected `game NAME`"),
        ("backgammon", "chess", "line 2: unknown game 'chess'"),
        ("cube=yes", "cube=big", "line 3: rule cube cannot be 'big'"),
        ("White: double", "White: 8/5", "line 7: expected a roll or double, not just '8/5'"),
        ("start 4HP", "start 4", "line 4: malformed position"),
        ("8/5 6/5", "8/4 6/5", r"line 5: '8/4 6/5' is not a legal move here \(legal: \d+/"),
        ("8/5 6/5", "24/20", "line 5: 24/20 leads to .* not to the position given"),
        ("White 3,1", "White 1,3", "line 5: it is Black's move, not White's"),
        ("White 3,1", "Green 3,1", r"line 5: a move starts with its seat \(White, Black\)"),
        ("White 3,1", "White 3,7", "line 5: malformed roll '3,7'"),
        ("White 3,1:", "White 3,1", "line 5: cannot read"),
        ("Black: drop", "White 2,1: 6/3", "line 8: nobody may roll now"),
        ("Black: drop", "Black: beaver", "line 8: expected take or drop"),
        ("result White wins", "White: resign", "line 9: the game is already over"),
        ("White wins", "draw", "line 9: by its moves the result is 'White wins'"),
        ("result White wins", "rules cube=no", "line 9: out of place"),
        ("24/13", "24/13" * 300, "line 6: a line may have at most 1000 letters"),
    ],
)
def test_a_fault_is_named_with_its_line(old, new, fault):
    with pytest.raises(InputError, match="^" + fault):
        text.read(SAMPLE.replace(old, new).encode())


@pytest.mark.parametrize(
    ("data", "fault"),
    [
        (b"", "ends before it names a game"),
        (SAMPLE.encode("utf-16"), "UTF-8"),
        (b" " * (text.MOST_BYTES + 1), "at most 2,000,000 bytes"),
        (b"x\n" * (text.MOST_MOVES + 1), "at most 20,000"),
        (b"pitlight-record 1\n" * (text.MOST_GAMES + 1), "at most 200 games"),
    ],
    ids=lambda value: str(value[:12]),
)
def test_what_is_no_record_or_too_long_is_refused(data, fault):
    with pytest.raises(InputError, match=fault):
        text.read(data)


@pytest.mark.parametrize("name", games.names())
@pytest.mark.parametrize("trials", [40, pytest.param(600, marks=pytest.mark.slow)])
def test_fuzzed_records_are_read_or_refused_on_one_line(name, trials):
    rng, refused = random.Random(trials), 0
    clean = text.write(record_of(name, most_moves=5)).encode()
    words = [*clean.split(), b"resign", b"roll", b"\n", b"\0", b"\xff", "²٣ſİ".encode(), b"9" * 50]
    for _ in range(trials):
        data = bytearray(clean)
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(len(data))
            data[at : at + rng.choice((0, 1, 1, 9))] = rng.choice((rng.choice(words), b"", b"1"))
        try:
            assert text.read(bytes(data))
        except InputError as error:
            assert re.fullmatch(r"line \d+: .{5,400}", str(error))
            refused += 1
    assert refused > trials / 2
