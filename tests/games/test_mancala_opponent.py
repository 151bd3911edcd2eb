import random
from functools import cache
from math import comb
from pathlib import Path

import pytest

from pitlight import games
from pitlight.chance import Chance
from pitlight.games.game import NOBODY, source
from pitlight.games.mancala import tables
from pitlight.games.mancala.moves import purple_drops
from pitlight.games.mancala.search import ZERO
from pitlight.games.mancala.searcher import Searcher
from pitlight.games.mancala.sowing import BOARD, load, workspace
from pitlight.games.opponent import FAIR, GOOD, POOR, TOP_LEVEL, conclude
from pitlight_tools import toolchain
from support.mancala import NETWORK_BYTES, compiled_rules, stored_tables

VARIANTS = [{"empty-capture": e, "sweep": s} for e in ("yes", "no") for s in ("yes", "no")]
OPTIONS = [*VARIANTS, {"stones": "3"}, {"stones": "6", "purple": "yes"}]

# Run as it is on CPython, the unix port and the chip.
ANSWERS = """
from pitlight import games
from pitlight.chance import Chance
from pitlight.games.opponent import conclude
from pitlight.games.mancala.opponent import Opponent
from pitlight.games.mancala.searcher import Searcher

def answers():
    found = []
    for rules, text in (
        ({}, "4,4,0,5,5,5/1/4,4,4,4,4,4/0 A"),
        ({}, "1,3,0,10,5,1/9/1,9,0,1,1,1/6 B"),
        ({"sweep": "no"}, "2,1,4,2,1,0/16/0,1,2,0,2,0/17 A"),
        ({"purple": "yes", "stones": "6"}, "0,0,1,0,5pp,0/0/1,38,2,3,4,2/16 A"),
    ):
        opponent = searcher = None
        game = games.load("mancala", rules)
        state, searcher = game.parse(text), Searcher(game)
        opponent = Opponent(game, searcher)
        found.append([conclude(opponent.move(state, level, Chance(7))) for level in (1, 3, 5)])
        found.append(conclude(searcher.values(state, game.steps(state), 5000, 99)))
    return found
"""


def positions(game, rng, stones_left):
    while True:
        state = game.start(2, rng.randrange(2))
        while steps := game.steps(state):
            if sum(game.arrange(state)) - sum(game.scores(state)) in stones_left:
                yield state
                break
            state = game.play(state, rng.choice(steps))


def minimax(game):
    """The final lead of A, straight from the rules."""

    @cache
    def lead(state):
        if game.mover(state) == NOBODY:
            return game.scores(state)[0] - game.scores(state)[1]
        return (max, min)[game.mover(state)](lead(game.play(state, s)) for s in game.steps(state))

    return lead


def gain(game, lead, state, result):
    now = game.scores(state)[0] - game.scores(state)[1]
    return (lead(result) - now) * (1 - 2 * game.mover(state))


@pytest.mark.parametrize("rules", VARIANTS)
def test_the_endgame_table_holds_perfect_play(rules):
    game = games.load("mancala", rules)
    most, reader, lead = tables.most_stones(game), Searcher(game).tables, minimax(game)
    assert 2 * (len(stored_tables()[tuple(rules.values())]) - NETWORK_BYTES) == comb(most + 12, 12)
    space = workspace(5, 0, True)
    for _, state in zip(range(4), positions(game, random.Random(1), range(most + 1)), strict=False):
        load(space, state)
        assert reader.gain(space, BOARD) == gain(game, lead, state, state)
        reads = reader.reads
        assert reader.gain(space, BOARD) == gain(game, lead, state, state)
        assert reader.reads == reads


@pytest.mark.slow
@pytest.mark.parametrize("rules", VARIANTS)
def test_the_search_finds_the_exact_value_of_every_move_late_in_a_game(rules):
    game = compiled_rules("mancala", rules)
    searcher, lead = Searcher(game), minimax(game)
    for _, state in zip(range(5), positions(game, random.Random(2), (9, 10)), strict=False):
        steps = game.steps(state)
        _, values = conclude(searcher.values(state, steps, 200_000, spread=99))
        assert values == [ZERO + 2 * gain(game, lead, state, game.play(state, s)) for s in steps]


def test_pauses_do_not_change_the_answer():
    game = games.load("mancala", {"purple": "yes"})
    state = game.start(2, 1)
    short, long = (
        conclude(Searcher(game, slice_work=work).values(state, game.steps(state), 3000, 99))
        for work in (7, 1 << 20)
    )
    assert short == long


@pytest.mark.parametrize("first", [0, 1])
def test_hope_counts_stones_in_play_for_the_player_who_thinks(first):
    game = games.load("mancala")
    state, searcher = game.start(2, first), Searcher(game)
    plain, hopeful = (
        conclude(searcher.values(state, game.steps(state), 0, 99, hope=hope))[1] for hope in (0, 2)
    )
    # A quarter stone for each of the 46 to 48 left, in half stones.
    assert all(22 <= high - low <= 25 for low, high in zip(plain, hopeful, strict=True))


def test_thinking_that_is_dropped_leaves_no_trace():
    game = games.load("mancala")
    state, opponent = game.parse("1,3,0,10,5,1/9/1,9,0,1,1,1/6 A"), games.load_opponent(game)
    expected = [conclude(opponent.move(state, 4, Chance(seed))) for seed in range(3)]
    for seed in range(3):
        dropped = opponent.grades(game.start(2, 1))
        for _ in range(40):
            next(dropped)
        assert conclude(opponent.move(state, 4, Chance(seed))) == expected[seed]


@pytest.mark.parametrize("rules", OPTIONS)
@pytest.mark.parametrize("level", [1, 3, pytest.param(TOP_LEVEL, marks=pytest.mark.slow)])
def test_a_level_plays_a_whole_game_of_legal_moves(rules, level):
    game, rng = games.load("mancala", rules), random.Random(level)
    opponent, state = games.load_opponent(game), game.start(2, 0)
    while steps := game.steps(state):
        step = rng.choice(steps)
        if game.mover(state):
            (step,) = conclude(opponent.move(state, level, Chance(rng.getrandbits(30))))
        assert step in steps
        state = game.play(state, step)
    assert level == 1 or game.winner(state) == 1


@pytest.mark.parametrize("first", [0, 1])
def test_the_book_opens_with_the_third_bin_which_is_perfect(first):
    game = games.load("mancala")
    assert conclude(Searcher(game).tables.book_move(game.start(2, first))) == 7 * first + 2


def test_the_book_answers_any_first_three_replies_and_only_under_the_usual_rules():
    game = games.load("mancala")
    book = Searcher(game).tables

    def follow(state, seat, replies):
        steps = game.steps(state)
        if game.mover(state) == seat:
            known = conclude(book.book_move(state))
            (step,) = (step for step in steps if source(step) == known)
            follow(game.play(state, step), seat, replies)
        elif replies:
            for step in steps:
                follow(game.play(state, step), seat, replies - 1)

    for seat in (0, 1):
        follow(game.start(2, 0), seat, 3)
    assert conclude(book.book_move(game.parse("1,3,0,10,5,1/9/1,9,0,1,1,1/6 A"))) is None
    assert conclude(book.book_move(game.parse("1,3,0,16,5,1/3/1,9,0,1,1,1/6 A"))) is None
    other = games.load("mancala", {"sweep": "no"})
    assert conclude(Searcher(other).tables.book_move(other.start(2, 0))) is None


def test_the_computer_captures_with_a_purple_stone():
    game = games.load("mancala", {"purple": "yes"})
    state = game.parse("4p,2,0,2,1,1/10/1,1,1,14,0,1/10p A")
    (step,) = conclude(games.load_opponent(game).move(state, 4, Chance(0)))
    assert (source(step), purple_drops(step)) == (0, (2,))


def test_the_computer_sees_a_purple_capture_coming():
    text = "0,0,0,12,1,0/13p/4p,1,0,1,1,1/14 A"  # B's purple stone can reach 9, opposite bin 4
    game = games.load("mancala", {"purple": "yes"})
    state = game.parse(text)
    steps = game.steps(state)
    _, values = conclude(Searcher(game).values(state, steps, 3000, 99))
    assert [source(step) for step in steps] == [3, 4]
    assert values[0] > values[1] + 10


@pytest.mark.slow
def test_the_coach_grades_by_the_stones_given_away():
    game = compiled_rules("mancala", {})
    opponent, lead, seen = games.load_opponent(game), minimax(game), set()
    for _, state in zip(range(25), positions(game, random.Random(3), (8, 9)), strict=False):
        best = gain(game, lead, state, state)
        grades = conclude(opponent.grades(state))
        assert sorted(grades) == sorted(game.steps(state))
        for step, grade in grades.items():
            loss = best - gain(game, lead, state, game.play(state, step))
            assert grade == (GOOD if loss <= 1 else FAIR if loss < 5 else POOR)
            seen.add(grade)
    assert seen == {GOOD, FAIR, POOR}


def test_a_table_of_another_version_is_refused(tmp_path, monkeypatch):
    (tmp_path / "table").write_bytes(b"\x00\x01")
    monkeypatch.setattr(tables, "table_path", lambda *_: tmp_path / "table")
    with pytest.raises(ValueError, match="another version"):
        games.load_opponent(games.load("mancala"))


def test_the_tables_fit_their_share_of_the_flash():
    folder = Path(games.table_path("mancala", ""))
    assert 0 < sum(table.stat().st_size for table in folder.glob("*.bin")) < 130_000


@cache
def answers_on_cpython():
    script = {}
    exec(ANSWERS, script)
    return str(script["answers"]())


@pytest.mark.needs("micropython")
def test_micropython_gives_the_same_answers(tmp_path):
    (tmp_path / "answers.py").write_text(ANSWERS + "print(answers())")
    run = toolchain.run_unix(tmp_path / "answers.py")
    assert run.stdout.strip() == answers_on_cpython(), run.stderr


@pytest.mark.needs("pico-image")
def test_the_chip_gives_the_same_answers():
    from pitlight_sim.chip.repl import run_on_chip

    assert run_on_chip(ANSWERS + "print(answers())").strip() == answers_on_cpython()
