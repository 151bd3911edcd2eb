import random
import zlib

import pytest

from pitlight import games
from pitlight.chance import Chance
from pitlight.games.chinese_checkers import star
from pitlight.games.game import NOBODY
from pitlight.games.opponent import GOOD, POOR, TOP_LEVEL, conclude
from pitlight_tools.games.chinese_checkers.strength import HARD_POSITIONS, greedy
from pitlight_tools.games.matches import compiled_opponent, computer, match, play_out
from support.chinese_checkers import GAME, names_of, play, position

OPPONENT = games.load_opponent(GAME)
LEVELS = range(1, TOP_LEVEL + 1)
GOAL = names_of(star.point(3)).split()
FAR_AWAY = "e5 f5 g5 h5 e6 f6 g6 e7 f7 e8"


def chosen_step(state, level, opponent):
    """As `pitlight best` chooses: with no history, and no luck but what the position gives."""
    state = GAME.parse(GAME.text(state))
    (step,) = conclude(opponent.move(state, level, Chance(zlib.crc32(state))))
    assert step in GAME.steps(state)
    return step


def chosen(state, level, opponent=OPPONENT):
    return GAME.describe(state, [chosen_step(state, level, opponent)])


def goal_but(*holes):
    return " ".join(hole for hole in GOAL if hole not in holes)


def moves_to_win_alone(sides, level):
    """Seat 1 plays on while seat 4's marbles stay where they are."""
    state = position(sides, 1)
    for moves in range(1, 150):
        state = play(state, chosen(state, level))
        if GAME.mover(state) == NOBODY:
            assert GAME.winner(state) == 0
            return moves
        state = GAME.parse(GAME.text(state)[:-1] + "1")
    pytest.fail(f"stuck at {GAME.text(state)}")


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_takes_a_win(level):
    assert chosen(position({1: goal_but("h14") + " i13", 4: FAR_AWAY}, 1), level) == "i13-h14"


@pytest.mark.parametrize("level", LEVELS)
def test_the_last_marble_walks_sideways_to_the_last_hole(level):
    assert moves_to_win_alone({1: goal_but("h14") + " e13", 4: FAR_AWAY}, level) <= 4


def test_the_coach_warns_of_a_move_that_wins_for_another_seat():
    state = position({1: goal_but("h14") + " m9", 4: FAR_AWAY.replace("e8", "h13")}, 4)
    grades = conclude(OPPONENT.grades(state))
    fatal = [step for step in grades if GAME.winner(GAME.play(state, step)) == 0]
    assert [grades[step] for step in fatal] == [POOR]


def test_the_coach_likes_a_long_jump_and_not_a_retreat():
    state = play(GAME.start(2, 0), "m4-l5", "e14-f13")
    grades = conclude(OPPONENT.grades(state))
    by_name = {GAME.describe(state, [step]): grade for step, grade in grades.items()}
    assert (by_name["m2-k6"], by_name["l5-m4"]) == (GOOD, POOR)


def test_a_think_that_is_dropped_or_interleaved_spoils_no_other():
    state, other = (GAME.parse(text) for _, text, _ in HARD_POSITIONS[:2])
    alone = conclude(OPPONENT.move(state, 5, Chance(1)))
    thinking, rival = OPPONENT.move(state, 5, Chance(1)), OPPONENT.move(other, 5, Chance(2))
    for _ in range(60):
        next(thinking)
        next(rival)
        GAME.steps(other)
    assert conclude(thinking) == alone


@pytest.fixture(scope="module")
def compiled():
    return compiled_opponent(GAME)


@pytest.mark.slow
@pytest.mark.parametrize("level", LEVELS)
def test_the_compiled_opponent_is_the_real_one(compiled, level):
    for _, text, _ in HARD_POSITIONS:
        assert chosen(GAME.parse(text), level, compiled) == chosen(GAME.parse(text), level)


@pytest.mark.slow
@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("players", GAME.player_counts)
def test_computers_always_finish(compiled, players, level):
    rng = random.Random(10 * players + level)
    for _ in range((6, 6, 3, 1, 1)[level - 1]):
        state = GAME.start(players, 0)
        for _ in range(players):
            state = GAME.play(state, rng.choice(GAME.steps(state)))
        for _ in range(100 * players):
            state = GAME.play(state, chosen_step(state, level, compiled))
            if GAME.mover(state) == NOBODY:
                break
        assert GAME.winner(state) != NOBODY, GAME.text(state)


@pytest.mark.slow
@pytest.mark.parametrize("level", LEVELS[:3])
def test_marbles_left_in_the_goal_do_not_stop_a_win(level):
    rng = random.Random(level)
    for _ in range(15):
        blockers = rng.sample(GOAL, rng.randint(1, 3))
        stay = " ".join(blockers + FAR_AWAY.split()[len(blockers) :])
        assert moves_to_win_alone({1: names_of(star.point(0)), 4: stay}, level)


@pytest.mark.slow
def test_the_top_level_beats_the_move_that_gains_most_ground():
    assert (
        match(
            GAME, "", (computer(GAME, TOP_LEVEL, compiled=True), greedy(GAME)), rounds=3, seed=1
        ).value
        == 100
    )


@pytest.mark.slow
def test_a_greedy_beginner_can_beat_the_first_level():
    rng = random.Random(1)
    players = (computer(GAME, 1), greedy(GAME))
    winners = [GAME.winner(play_out(GAME, GAME.start(2, 0), players, rng)) for _ in range(20)]
    assert winners.count(3) >= 5
