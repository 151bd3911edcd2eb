"""The computer player, its network and its look-ahead."""

import random
from array import array
from itertools import product
from pathlib import Path

import pytest

from pitlight import games
from pitlight.chance import Chance
from pitlight.games.game import LAST
from pitlight.games.opponent import GOOD, POOR, TOP_LEVEL, conclude
from pitlight.games.pachisi import features, moves, network, search, walk
from pitlight_tools.games import matches
from pitlight_tools.games.pachisi import strength
from support.pachisi import after, endings, random_position, rolled, written

OPPONENT = games.load_opponent(games.load("pachisi"))
ROLLS = list(product(range(1, 7), repeat=2))


def random_states(seed, count, players=(2, 3, 4)):
    """Rolled states, some of them in mid-move."""
    rng = random.Random(seed)
    while count:
        position = random_position(rng)
        if len(position[0]) in players:
            count -= 1
            enter = rng.choice(("any", "sum"))
            game, state = rolled(written(*position), rng.choice(ROLLS), enter=enter)
            while rng.random() < 0.3 and not (step := rng.choice(game.steps(state))) & LAST:
                state = game.play(state, step)
            yield game, state


def replayed(game, state, steps):
    for number, step in enumerate(steps, 1):
        assert step in game.steps(state)
        assert bool(step & LAST) == (number == len(steps))
        state = game.play(state, step)
    return state


def chosen(text, roll, level=TOP_LEVEL):
    game, state = rolled(text, roll)
    steps = conclude(OPPONENT.move(state, level, Chance(1)))
    return game.text(replayed(game, state, steps))


def test_the_walk_visits_every_result_by_legal_steps():
    words = array("i", [0] * walk.WALK_WORDS)
    for game, state in random_states(1, 150):
        position, visited = bytearray(state.ljust(walk.WALK_BYTES)), set()
        walk.descend(position, words, 0)
        while length := walk.next_position(position, words):
            assert replayed(game, state, walk.path(words, length)) == position[: len(state)]
            visited.add(bytes(position[: len(state)]))
        assert visited == endings(game, state)


def test_hitting_rolls_are_counted_exactly():
    for distances in range(0, 1 << 13, 6):
        hits = [any(distances >> n & 1 for n in (*roll, sum(roll))) for roll in ROLLS]
        assert features.hitting_rolls(distances) == sum(hits)


def test_a_seat_is_described_the_same_from_every_side_of_the_board():
    inputs = array("i", [0] * features.MOST_INPUTS)

    def described(state, seat):
        return sorted(inputs[: features.describe_seat(state, inputs, seat)])

    for _, state in random_states(2, 100, players=(4,)):
        turned = bytearray(state[12:16] + state[:12] + state[16:])
        turned[moves.MOVER] = (state[moves.MOVER] + 1) % 4
        for seat in range(4):
            assert described(state, seat) == described(turned, (seat + 1) % 4)
            assert all(0 <= each >> 8 < features.ROWS for each in described(state, seat))


def test_leads_turn_into_the_chances_that_their_odds_give():
    for lead in range(-5000, 5000, 37):
        exact = 1 / (1 + 2 ** (-lead / network.DOUBLING))
        assert network.winning_chance(lead) / network.CERTAIN == pytest.approx(exact, abs=0.002)


def test_the_look_ahead_averages_the_best_reply_to_each_roll_however_it_is_sliced():
    stored = Path(games.table_path("pachisi", "networks.bin")).read_bytes()[len(network.HEADER) :]
    weights, words = array("H", stored), array("i", [0] * walk.WALK_WORDS)

    def lead(position, seat):
        own, rival = (network.rate_seat(position, s, words, weights) for s in (seat, seat ^ 2))
        return own - rival

    for text in ("R:-,-,40,71/G:-,-,1,68 G 0", "R:60,71,71,71/G:-,-,20,71 R 2"):
        game = games.load("pachisi")
        position = game.parse(text)
        best = max if game.mover(position) == 0 else min
        expected = sum(
            network.winning_chance(best(lead(end, 0) for end in endings(game, state)))
            for state in (game.roll(position, roll) for roll in ROLLS)
        )
        for turns in (1, 50):
            tally, state = search.new_tally(0), bytearray(walk.WALK_BYTES)
            while not search.look_ahead(tally, position, state, words, weights, turns):
                pass
            assert tally[search.CHANCE] == expected


@pytest.mark.parametrize("level", range(1, TOP_LEVEL + 1))
def test_every_level_finishes_the_move_legally(level):
    for game, state in random_states(level, 15):
        replayed(game, state, conclude(OPPONENT.move(state, level, Chance(level))))


def test_thinking_that_was_dropped_leaves_no_trace():
    states = [state for _, state in random_states(7, 8)]
    expected = [conclude(OPPONENT.move(state, 3, Chance(3))) for state in states]
    for state, other, steps in zip(states, states[::-1], expected, strict=True):
        for _ in zip(range(5), OPPONENT.move(other, TOP_LEVEL, Chance(1)), strict=False):
            pass
        assert conclude(OPPONENT.move(state, 3, Chance(3))) == steps


@pytest.mark.parametrize("level", range(1, TOP_LEVEL + 1))
def test_every_level_takes_a_win(level):
    assert chosen("R:65,67,71,71/G:-,-,-,30 R 0", (1, 4), level).endswith("- 0")


@pytest.mark.parametrize("others", ["G:60,71,71,71", "B:-,-,-,-/G:60,71,71,71/Y:-,-,-,-"])
def test_the_top_level_captures_the_last_token_of_a_player_about_to_win(others):
    assert "G:-,71,71,71" in chosen(f"R:-,-,5,23/{others} R 0", (1, 2))


def test_the_top_level_does_not_stop_just_ahead_of_a_pursuer_when_it_can_be_safe():
    assert chosen("R:-,-,52,55/G:-,-,12,14 R 0", (3, 1)).startswith("R:-,-,55,55")


def test_the_coach_grades_every_step_and_calls_the_best_good():
    for game, state in random_states(9, 20):
        grades = conclude(OPPONENT.grades(state))
        assert set(grades) == set(game.steps(state))
        assert GOOD in grades.values()


def test_the_coach_calls_it_poor_to_leave_a_blockade_unmade_or_a_win_untaken():
    game, state = rolled("R:-,-,52,55/G:-,-,12,14 R 0", (3, 1))
    grades = {game.describe(state, [s]): g for s, g in conclude(OPPONENT.grades(state)).items()}
    assert (grades["52-55"], grades["52-53"]) == (GOOD, POOR)
    game, state = rolled("R:66,67,71,71/G:-,-,-,30 R 0", (1, 4))
    state = after(game, state, "R4-RH")
    grades = {game.describe(state, [s]): g for s, g in conclude(OPPONENT.grades(state)).items()}
    assert grades == {"+R3-RH": GOOD, "R3-R4": POOR, "pass": POOR}


@pytest.mark.slow
def test_the_hard_positions_get_a_legal_move():
    for rules, text, roll in strength.HARD_POSITIONS:
        game, state = rolled(text, roll, **rules)
        replayed(game, state, conclude(OPPONENT.move(state, TOP_LEVEL, Chance(1))))


@pytest.mark.slow
def test_the_compiled_player_of_the_benchmark_is_the_real_one():
    for number, (game, state) in enumerate(random_states(11, 100)):
        level = (TOP_LEVEL, 3)[number % 2]
        players = (matches.computer(game, level), strength.native_computer(game, level))
        plain, native = (player(state, random.Random(number)) for player in players)
        assert plain == native


@pytest.mark.slow
def test_the_greedy_player_takes_the_most_steps_less_the_opponents():
    game, state = rolled("R:-,-,10,40/G:-,-,-,7 R 0", (1, 2))
    end = strength.greedy(game)(state, random.Random(1))
    assert game.text(end) in {f"R:-,-,{own}/G:-,-,-,- G 0" for own in ("12,51", "22,41")}


@pytest.mark.slow
def test_the_top_level_is_far_stronger_than_the_greedy_player():
    figures = {figure.what: figure for figure in strength.measure(seed=1, effort=0.03)}
    assert figures["level 5 against the greedy player"].value > 80
    assert not figures["level 5 against the greedy player, enter=sum"].missed
    assert not figures["level 5 against 3 greedy players"].missed


@pytest.mark.slow
def test_training_repeats_exactly_and_the_integer_network_follows_it():
    from pitlight_tools.games.pachisi import training

    (weights,), (again,) = (training.train((2,), 1, seed=1) for _ in range(2))
    assert training.packed(weights) == training.packed(again)
    stored, inputs = array("H", training.packed(weights)), array("i", [0] * features.MOST_INPUTS)
    for _, state in random_states(12, 50, players=(2,)):
        count = features.describe_seat(state, inputs, 0)
        sums = sum(weights[each >> 8] * (each & 0xFF) / 16 for each in inputs[:count])
        exact = network.DOUBLING * sums.clip(0) @ weights[-1]
        strength = network.strength(stored, features.ROWS * network.UNITS, inputs, count)
        assert strength == pytest.approx(exact, abs=4)


@pytest.mark.slow
def test_computers_finish_a_game_of_four_where_only_the_sum_enters():
    game = strength.native_game("sum")
    players = [strength.native_computer(game, level) for level in (1, 2, 4, 5)]
    end = matches.play_out(game, game.start(4, 0), players, random.Random(1))
    assert game.scores(end)[game.winner(end)] == 4
