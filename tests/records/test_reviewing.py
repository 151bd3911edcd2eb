"""Finding mistakes, and the parts that a review page gets."""

import base64
import json
import random

import pytest

from pitlight import games
from pitlight.errors import InputError
from pitlight.games.opponent import FAIR, POOR, conclude
from pitlight_host.board_files import FolderFiles
from pitlight_host.records import text
from pitlight_host.records.analysis import judge
from pitlight_sim.page.reviewing import Reviewing
from support.records import play, record_of


def last_judged(*lines):
    (record,) = text.read("\n".join(["pitlight-record 1", *lines]).encode())
    return conclude(judge(record.game, games.load_opponent(record.game), record.entries[-1]))


def send(reviewing, kind, **fields):
    return json.loads(json.dumps(reviewing.handle(json.dumps({"type": kind, **fields}))))


@pytest.mark.slow
def test_a_known_blunder_is_poor_and_the_known_best_play_is_not():
    mistake = last_judged("game backgammon", "White 3,1: 6/2")
    assert (mistake.grade, mistake.better.move) == (POOR, "8/5 6/5")
    assert last_judged("game backgammon", "White 3,1: 8/5 6/5") is None


@pytest.mark.slow
def test_a_wrong_cube_decision_is_marked():
    opening = ("game backgammon", "rules cube=yes", "White 3,1: 8/5 6/5", "Black: double")
    mistake = last_judged(*opening)
    assert (mistake.grade, mistake.better.move) == (FAIR, "roll")
    assert last_judged(*opening, "White: drop").better.move == "take"
    assert last_judged(*opening, "White: take") is None
    assert last_judged(*opening, "White: resign") is None


@pytest.mark.slow
@pytest.mark.parametrize("name", games.names())
def test_every_game_can_be_stepped_through_and_marked(name, tmp_path):
    _, made = play(FolderFiles(tmp_path), games.load(name), 2, most_moves=8)
    reviewing = Reviewing(tmp_path)
    assert [row["move"] for row in reviewing.begin(None)["moves"]["rows"]] == [m[2] for m in made]
    send(reviewing, "show", index=5, better=False)
    progress = [send(reviewing, "analyse", on=True)["marks"]]
    while reviewing.analysing:
        progress += reviewing.think().values()
    assert [marks["done"] for marks in progress] == [*range(9), 8]
    for index in range(1, 9):
        played = send(reviewing, "show", index=index, better=False)
        better = send(reviewing, "show", index=index, better=True)
        assert (played["pieces"] != better["pieces"]) == (index in progress[-1]["mistakes"])
        assert bool(played["view"]["arrows"]) == (made[index - 1][2] != "pass")


def test_a_file_opens_first_in_the_list_and_a_bad_one_changes_nothing(tmp_path):
    play(FolderFiles(tmp_path), games.load("cover-21"), most_moves=2)
    reviewing = Reviewing(tmp_path)
    reviewing.begin(None)
    encoded = base64.b64encode(text.write(record_of("mancala")).encode()).decode()
    opened = send(reviewing, "file", name="a.txt", base64=encoded)
    assert opened["records"]["labels"] == ["a.txt", "1: Cover 21, 2 moves, unfinished"]
    assert len(opened["pieces"]["board"]) == 48
    with pytest.raises(InputError, match=r"cannot open b\.txt: line 1"):
        send(reviewing, "file", name="b.txt", base64=encoded[4:])
    assert " wins" in send(reviewing, "show", index=999, better=False)["view"]["standing"]


def test_fuzzed_messages_are_obeyed_or_refused(tmp_path):
    play(FolderFiles(tmp_path), games.load("cover-21"), most_moves=2)
    reviewing, rng, obeyed = Reviewing(tmp_path), random.Random(1), 0
    reviewing.begin(None)
    kinds = {"open": "index", "show": "index better", "file": "name base64", "analyse": "on"}
    values = [0, 1, -1, 2**40, True, False, None, "", "é", "AAAA", [], 0.5]
    for _ in range(400):
        kind = rng.choice(list(kinds))
        try:
            send(reviewing, kind, **{name: rng.choice(values) for name in kinds[kind].split()})
            obeyed += 1
        except InputError as error:
            assert "\n" not in str(error)
    assert 10 < obeyed < 100
    with pytest.raises(InputError, match="not JSON"):
        reviewing.handle("[" * 100_000)
