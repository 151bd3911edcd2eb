from pathlib import Path

import pytest

from pitlight import games
from pitlight.chance import Chance
from pitlight.games.game import DONE
from pitlight.games.opponent import GOOD, POOR, TOP_LEVEL, conclude
from pitlight.games.stone_sprint import table
from pitlight_tools.games.matches import computer, match

GAME = games.load("stone-sprint")
OPPONENT = games.load_opponent(GAME)


@pytest.fixture(scope="module")
def strength():
    """Imported late: numba is slow to load, and the quick tests do not need it."""
    from pitlight_tools.games.stone_sprint import strength as stone_sprint

    return stone_sprint


@pytest.fixture(scope="module")
def solution(strength):
    return strength.solve()


def graded(state):
    return {
        GAME.describe(state, [step]): grade
        for step, grade in conclude(OPPONENT.grades(state)).items()
    }


def test_the_top_level_takes_a_win():
    state = GAME.roll(GAME.parse("0,0,0/10,12,13 B"), (6,))
    steps = conclude(OPPONENT.move(state, TOP_LEVEL, Chance(0)))
    assert GAME.describe(state, steps) == "10-end 12-end"


def test_the_coach_wants_a_stone_that_is_nearly_home_sent_back():
    grades = graded(GAME.roll(GAME.parse("0,0,9/12,13,13 A"), (3,)))
    assert (grades["9-12x"], grades["start-3"]) == (GOOD, POOR)


def test_the_coach_grades_stopping_short_of_a_win():
    state = GAME.roll(GAME.parse("11,12,13/10,13,13 A"), (6,))
    state = GAME.play(state, GAME.steps(state)[-1])
    grades = conclude(OPPONENT.grades(state))
    assert grades[DONE] == POOR and graded(state)["11-end"] == GOOD


def test_the_table_has_its_version():
    assert Path(table.PATH).read_bytes().startswith(table.HEADER)


@pytest.mark.slow
def test_the_solution_fits_a_finish_worked_by_hand(solution):
    # The other's last stone, in pit 12, misses five rolls in six. From pit 11, a two then wins,
    # a one captures, and the four other rolls pass.
    one_short, two_short = table.trio_number((12, 13, 13)), table.trio_number((11, 13, 13))
    waiting = solution.chance_after[two_short, one_short]
    captured = solution.chance_after[one_short, one_short]
    to_roll = (1 + captured + 4 * waiting) / 6
    assert waiting == pytest.approx(5 / 6 * to_roll)


@pytest.mark.slow
def test_the_table_is_perfect_in_every_position(strength, solution):
    losses = list(strength.table_losses(solution))
    assert len(losses) == 1_321_368 and max(losses) <= strength.TIE


@pytest.mark.slow
def test_the_top_level_plays_the_full_precision_solution(strength, solution):
    assert max(strength.played_losses(solution, seed=1, count=1500)) <= strength.TIE


@pytest.mark.slow
def test_the_table_is_what_the_builder_makes(solution):
    from pitlight_tools.games.stone_sprint.packing import pack

    assert pack(solution) == Path(table.PATH).read_bytes()


@pytest.mark.slow
def test_the_top_level_beats_the_first():
    pair = (computer(GAME, TOP_LEVEL), computer(GAME, 1))
    assert match(GAME, "", pair, rounds=25, seed=1).interval[0] > 60
