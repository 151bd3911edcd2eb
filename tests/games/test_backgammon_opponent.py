import random
from array import array
from functools import reduce
from pathlib import Path

import pytest

from pitlight import games
from pitlight.chance import Chance
from pitlight.games.backgammon.cube import LONGEST_MATCH, ONE, TABLE_ROW, Outlook
from pitlight.games.backgammon.doubling import CubeOutlook
from pitlight.games.backgammon.network import CERTAIN
from pitlight.games.backgammon.search import Search, is_race
from pitlight.games.game import DONE, NOBODY, ROLL
from pitlight.games.opponent import GOOD, POOR, TOP_LEVEL, conclude
from pitlight_tools import toolchain
from pitlight_tools.games.backgammon import strength
from pitlight_tools.games.matches import compiled_opponent
from support.backgammon import GAME, START_ID, finish, position, results, rolled_states

OPPONENT = games.load_opponent(GAME)
START = GAME.parse(START_ID)
MONEY = games.load("backgammon", {"cube": "yes"})
MATCH = games.load("backgammon", {"cube": "yes", "match": "7"})
LEVELS = range(1, TOP_LEVEL + 1)


def best(start, dice, level=TOP_LEVEL, game=GAME):
    state = game.roll(start, dice)
    opponent = games.load_opponent(game)
    return game.describe(state, conclude(opponent.move(state, level, Chance(1))))


def decision(game, start, level=TOP_LEVEL):
    opponent = games.load_opponent(game)
    answer = conclude(opponent.choice(game.choose(start, "double"), level))
    return conclude(opponent.choice(start, level)), answer


def match_tables():
    return Path(games.table_path("backgammon", "tables.bin")).read_bytes()[1 : 1 + 4 * TABLE_ROW**2]


@pytest.mark.parametrize(("dice", "play"), [((3, 1), "8/5 6/5"), ((6, 1), "13/7 8/7")])
def test_it_makes_the_points_that_every_book_makes(dice, play):
    assert best(START, dice) == play


def test_it_bears_off_two_checkers_when_it_can():
    assert best(position("3 2 1x2", "2x2 1"), (3, 2)) == "3/off 2/off"
    assert best(position("3 2", "1"), (3, 2)) == "3/off 2/off"


def test_it_saves_a_gammon():
    assert best(position("7 6x5 5x5 4x4", "1x2"), (4, 1)) == "7/6 4/off"


def test_it_passes_a_tied_opening_roll():
    assert best(GAME.start(2, 0), (2, 2)) == "pass"


@pytest.mark.slow
@pytest.mark.parametrize("level", LEVELS)
def test_every_level_finishes_any_move_legally_from_any_step(level):
    rng = random.Random(level)
    for state in rolled_states(rng, 40 if level == TOP_LEVEL else 300):
        step = rng.choice(GAME.steps(state))
        if step != DONE and rng.random() < 0.3:
            state = GAME.play(state, step)
        steps = conclude(OPPONENT.move(state, level, Chance(rng.getrandbits(30))))
        assert steps.index(DONE) == len(steps) - 1
        finish(state, steps)


@pytest.mark.slow
def test_the_walk_keeps_the_best_of_all_legal_results():
    """With the stakes on winning alone, the ranking must agree with judging each result afresh."""
    from pitlight_tools.games.native import compiled_copy

    search = compiled_copy(games.module("backgammon", "search")).Search()
    for state in rolled_states(random.Random(8), 400):
        if GAME.steps(state) == [DONE]:
            continue
        conclude(search.prepare(state))
        ends = [finish(state, path[:-1]) for path in results(state).values()]
        chances = sorted((conclude(search.judge(end))[0] for end in ends), reverse=True)
        ranked = conclude(search.best_plays(state, (512, 0, 0, 0, 0), 3))
        kept = [reduce(GAME.play, hops, state) for _, hops in ranked]
        assert set(kept) <= set(ends)
        assert [conclude(search.judge(end))[0] for end in kept] == chances[:3]


def test_thinking_may_be_dropped_at_any_yield():
    race = GAME.roll(position("9 8 6x3", "9 8 6x3"), (2, 1))
    state = GAME.roll(START, (4, 3))
    expected = conclude(OPPONENT.move(state, 4, Chance(3)))
    for pauses in range(0, 40, 3):
        for _ in zip(range(pauses), OPPONENT.move(race, TOP_LEVEL, Chance(1)), strict=False):
            pass
        assert conclude(OPPONENT.move(state, 4, Chance(3))) == expected


def test_a_race_begins_when_the_rearmost_checkers_have_passed():
    assert not is_race(position("13", "13"))
    assert not is_race(position("bar", "1"))
    assert is_race(position("12", "12"))


def test_the_coach_grades_every_step_and_likes_its_own_hint():
    state = GAME.roll(START, (3, 1))
    grades = conclude(OPPONENT.grades(state))
    assert sorted(grades) == sorted(GAME.steps(state))
    named = {GAME.describe(state, [step]): grade for step, grade in grades.items()}
    assert {name for name, grade in named.items() if grade == GOOD} == {"8/5", "6/5"}
    assert named["6/3"] == POOR


@pytest.mark.parametrize(
    ("on_roll", "expected"),
    [
        ("6 5", (ROLL, "take")),  # 6 of the 36 rolls bear off
        ("4 2", ("double", "take")),  # 23
        ("3 1", ("double", "drop")),  # 34
    ],
)
def test_last_roll_cube_decisions_are_the_exact_ones(on_roll, expected):
    assert decision(MONEY, position(on_roll, "1")) == expected


def test_it_does_not_double_an_even_game():
    assert decision(MONEY, START, 4) == (ROLL, "take")


def test_it_plays_on_for_a_gammon_when_too_good_to_double():
    closed_out = position("6x3 5x3 4x3 3x2 2x2 1x2", "barx4 6x5 5x3 4x3")
    assert decision(MONEY, closed_out, 4) == (ROLL, "drop")


def test_the_trailer_doubles_at_once_after_the_crawford_game():
    start = MATCH.restore(f"{START_ID} white playing 1 centre 2 6 normal")
    assert decision(MATCH, start, 4) == ("double", "take")


def test_stakes_follow_the_score():
    cubeful = array("H", match_tables())[TABLE_ROW**2 :]
    assert Outlook(None, (0, 0)).stakes(1) == [512, 256, 256, -256, -256]
    assert Outlook(cubeful, (1, 1)).stakes(1) == [512, 0, 0, 0, 0]
    assert Outlook(cubeful, (2, 1)).stakes(1) == [512, 512, 0, 0, 0]


def test_a_perfectly_live_cube_is_cashed_at_80_percent():
    outlook = CubeOutlook(None, (0, 0))

    def taken(percent):
        return conclude(outlook.equity((ONE * percent // 100, 0, 0, 0, 0), 2, 1, 100))

    assert taken(79) < outlook.after(1) < taken(81)


def test_match_equity_falls_as_more_points_are_needed():
    cubeful = array("H", match_tables())[TABLE_ROW**2 :]
    for other in range(1, LONGEST_MATCH + 1):
        column = list(cubeful[TABLE_ROW + other :: TABLE_ROW])
        assert column == sorted(set(column), reverse=True)
    # Two points to go in the Crawford game: win it with a gammon, or win it and the next.
    assert cubeful[2 * TABLE_ROW + 1] / ONE == pytest.approx(0.135 + 0.365 / 2, abs=0.001)
    assert max(map(int, GAME.options[0][2][1:])) == LONGEST_MATCH


@pytest.mark.slow
@pytest.mark.parametrize("rules", [{"cube": "yes"}, {"cube": "yes", "match": "11"}, {"match": "3"}])
def test_computers_play_whole_matches(rules):
    game, rng = games.load("backgammon", rules), random.Random(9)
    opponent, current, doubles = games.load_opponent(game), game.start(2, 0), 0
    while current is not None:
        while game.mover(current) != NOBODY:
            level = 2 + 2 * game.mover(current)
            word = conclude(opponent.choice(current, level)) if game.choices(current) else ROLL
            doubles += word == "double"
            if word == ROLL:
                state = game.roll(current, (rng.randint(1, 6), rng.randint(1, 6)))
                steps = conclude(opponent.move(state, level, Chance(rng.getrandbits(30))))
                current = finish(state, steps, game)
            else:
                current = game.choose(current, word)
        current = game.next_game(current, NOBODY)
    assert bool(doubles) == ("cube" in rules)


@pytest.mark.slow
def test_training_is_reproducible_and_the_integers_follow_it(tmp_path, monkeypatch):
    import numpy as np

    from pitlight_tools.games.backgammon import selfplay, tables

    assert tables.match_tables() == match_tables()
    nets, again = (list(selfplay.stages(1, 3000))[-1] for _ in range(2))
    assert nets.tobytes() == again.tobytes()

    (tmp_path / "net.bin").write_bytes(tables.whole_file(*nets))
    monkeypatch.setattr(games, "table_path", lambda *_: tmp_path / "net.bin")
    search = Search()
    conclude(search.prepare(START))
    sums, chances = np.empty((2, selfplay.UNITS), np.float32), np.empty(5, np.float32)
    wins = []
    for state in rolled_states(random.Random(10), 60):
        selfplay.evaluate(nets[0], np.frombuffer(state, np.uint8), sums, chances)
        wins.append(conclude(search.judge(state))[0] / CERTAIN)
        assert wins[-1] == pytest.approx(chances[0], abs=0.01)
    assert max(wins) - min(wins) > 0.3


THINK = """
import sys
from pitlight import games
from pitlight.chance import Chance
from pitlight.games.opponent import conclude

game = games.load("backgammon", {"cube": "yes", "match": "5"})
opponent = games.load_opponent(game)
for line in sys.stdin:
    text, first, second = line.split()
    start = game.parse(text)
    state = game.roll(start, (int(first), int(second)))
    print([conclude(opponent.move(state, level, Chance(7))) for level in (2, 5)])
    print(sorted(conclude(opponent.grades(state)).items()), conclude(opponent.choice(start, 5)))
"""


@pytest.mark.needs("micropython")
def test_micropython_and_numba_think_as_cpython_does(tmp_path, monkeypatch, capsys):
    states = list(rolled_states(random.Random(11), 120))[5::15]
    questions = [f"{GAME.text(state)} {state[52]} {state[53]}\n" for state in states]
    (tmp_path / "think.py").write_text(THINK)
    run = toolchain.run_unix(tmp_path / "think.py", stdin="".join(questions))
    assert run.stderr == ""
    monkeypatch.setattr("sys.stdin", questions)
    exec(THINK, {})
    assert capsys.readouterr().out == run.stdout
    monkeypatch.setattr(games, "load_opponent", compiled_opponent)
    exec(THINK, {})
    assert capsys.readouterr().out == run.stdout


@pytest.mark.slow
def test_the_hard_positions_are_hard():
    counts = []
    for rules, text, dice in strength.HARD_POSITIONS:
        game = games.load("backgammon", rules)
        counts.append(len(results(game.roll(game.parse(text), dice), game)))
    assert max(counts) > 2000


@pytest.mark.needs("gnubg")
def test_the_benchmark_runs():
    figures = strength.measure(seed=1, effort=0.01)
    assert len(figures) == TOP_LEVEL
    assert figures[0].at_least == 40
    assert figures[0].interval[1] > 40
    assert sum(figure.value for figure in figures[1:]) > 50 * len(figures[1:])
