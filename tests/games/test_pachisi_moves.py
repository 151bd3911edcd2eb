"""The rules' steps against a plain enumeration of whole moves, and what the board is told."""

import random

import pytest

from pitlight.colours import BLUE, POLES, RED
from pitlight.games.game import AGAIN, CAPTURE, DONE, LAST, source, target
from pitlight.games.layout import NOWHERE
from support.pachisi import after, endings, random_position, results, rolled, square, written


def advanced(tokens, mover, index, distance):
    """(tokens, bonuses earned) after one token moves, or None if it may not."""
    begin = tokens[mover][index]
    end = begin + distance
    if end > 71:
        return None
    rivals = {colour: steps for colour, steps in tokens.items() if colour != mover}
    for step in range(begin + 1, min(end, 63) + 1):
        for colour, steps in rivals.items():
            if [square(colour, each) for each in steps].count(square(mover, step)) > 1:
                return None
    moved = {colour: list(steps) for colour, steps in tokens.items()}
    moved[mover][index] = end
    bonuses = [5] if end == 71 else []
    for colour, steps in rivals.items():
        for victim, step in enumerate(steps):
            if end <= 63 and square(colour, step) == square(mover, end):
                moved[colour][victim] = -1
                bonuses.append(10)
    return moved, bonuses


def with_bonuses(tokens, mover, bonuses):
    yield tokens
    for bonus in set(bonuses):
        rest = list(bonuses)
        rest.remove(bonus)
        for index in range(4):
            if tokens[mover][index] >= 0 and (made := advanced(tokens, mover, index, bonus)):
                yield from with_bonuses(made[0], mover, rest + made[1])


def whole_moves(tokens, mover, doubles, roll, enter):
    colours = list(tokens)
    following = colours[(colours.index(mover) + 1) % len(colours)]
    if roll[0] == roll[1] and doubles == 2:
        steps = sorted(tokens[mover])
        if in_play := [step for step in steps if 0 <= step < 71]:
            steps[steps.index(in_play[-1])] = -1
        return {written({**tokens, mover: steps}, following, 0)}

    def use(tokens, index, count, may_enter):
        if tokens[mover][index] >= 0:
            return advanced(tokens, mover, index, count)
        return advanced(tokens, mover, index, 1) if count == 6 and may_enter else None

    plays = []
    for index in range(4):
        plays.append(use(tokens, index, sum(roll), True))
        for die, other_die in (roll, roll[::-1]):
            if first := use(tokens, index, die, enter == "any"):
                plays.append(first)
                for other in set(range(4)) - {index}:
                    if second := use(first[0], other, other_die, enter == "any"):
                        plays.append((second[0], first[1] + second[1]))
    turn = (mover, doubles + 1) if roll[0] == roll[1] else (following, 0)
    return {
        written(end, *(("-", 0) if end[mover] == [71] * 4 else turn))
        for moved, bonuses in list(filter(None, plays)) or [(tokens, [])]
        for end in with_bonuses(moved, mover, bonuses)
    }


def questions(seed, count):
    rng = random.Random(seed)
    for _ in range(count):
        roll = (rng.randint(1, 6), rng.randint(1, 6))
        yield random_position(rng), roll, rng.choice(("any", "sum"))


@pytest.mark.parametrize("count", [150, pytest.param(10_000, marks=pytest.mark.slow)])
def test_steps_add_up_to_the_moves_of_a_plain_enumeration(count):
    for position, roll, enter in questions(count, count):
        text = written(*position)
        assert results(text, roll, enter=enter) == whole_moves(*position, roll, enter), (text, roll)


def test_a_step_moves_one_token_and_what_it_captures_and_its_flags_say_so():
    rng = random.Random(1)
    for position, roll, enter in questions(1, 400):
        game, state = rolled(written(*position), roll, enter=enter)
        seat = game.mover(state)
        colour = game.seats[seat][1]
        while (step := rng.choice(game.steps(state))) != DONE:
            assert game.mover(state) == seat
            assert len(game.remark(state)) <= 21
            assert game.colours(state, source(step), POLES[colour])[0] == colour
            expected = game.arrange(state)
            for pole in (0, 1):
                taken = game.colours(state, target(step), pole)[0]
                if expected[2 * target(step) + pole] and taken != colour:
                    assert step & CAPTURE
                    circle = game.layout.number("RBGY"[[c for _, c in game.seats].index(taken)])
                    expected[2 * target(step) + pole] -= 1
                    expected[2 * circle + pole] += 1
            expected[2 * source(step) + POLES[colour]] -= 1
            expected[2 * target(step) + POLES[colour]] += 1
            home = game.describe(state, [step]).endswith("H")
            assert bool(step & AGAIN) == (home or bool(step & CAPTURE))
            state = game.play(state, step)
            assert game.arrange(state) == expected
            if step & LAST:
                break


def test_a_position_is_the_same_bytes_however_it_was_reached():
    for position, roll, enter in questions(2, 40):
        game, state = rolled(written(*position), roll, enter=enter)
        assert all(game.parse(game.text(end)) == end for end in endings(game, state))


def test_colours_of_one_pole_are_told_apart_by_history():
    game, state = rolled("R:-,-,-,16/B:-,-,-,2/G:-,-,-,- R 0", (1, 2))
    assert game.colours(state, 19, POLES[BLUE])[0] == BLUE
    assert game.colours(after(game, state, "16x19"), 19, POLES[RED])[0] == RED


@pytest.mark.parametrize(("move", "spent"), [("", 0), ("3-4", 1), ("3-5", 2), ("3-6", 3)])
def test_a_die_is_spent_once_it_is_used(move, spent):
    game, state = rolled("R:-,-,3,20/G:-,-,-,- R 0", (1, 2))
    assert game.dice_used(after(game, state, move)) == spent


def test_the_score_is_the_tokens_home():
    game, state = rolled("R:-,70,71,71/B:-,-,-,-/G:-,-,-,71 R 0", (1, 2))
    assert game.scores(state) == (2, 0, 1)


@pytest.mark.parametrize(
    ("text", "roll", "move", "remark"),
    [
        ("R:-,-,-,5/G:-,-,-,- R 0", (1, 2), "", ""),
        ("R:-,-,-,5/G:-,-,-,- R 0", (2, 2), "", "Doubles: extra roll"),
        ("R:-,-,-,5/G:-,-,-,- R 0", (2, 2), "5-7 pass", "Doubles: roll again"),
        ("R:-,-,-,5/G:-,-,-,- R 1", (2, 2), "5-7 pass", "Two doubles: roll on"),
        ("R:-,-,-,5/G:-,-,-,- R 2", (2, 2), "", "Third doubles: back!"),
        ("R:-,-,-,-/G:-,-,-,- R 2", (2, 2), "", "Third doubles: pass"),
        ("R:-,-,-,-/G:-,-,-,- R 0", (1, 2), "", "Need a six to enter"),
        ("R:70,70,71,71/G:-,-,-,- R 0", (3, 2), "", "Home needs exact roll"),
        ("R:-,-,-,40/G:-,-,7,7 R 0", (1, 2), "", "Blockade in the way"),
        ("R:-,3,40,69/G:-,-,-,7 R 0", (1, 2), "40x41", "Bonus 10"),
        ("R:-,3,40,69/G:-,-,-,7 R 0", (1, 2), "40x41 R6-RH", "Bonus 10 + 5"),
        ("R:-,-,-,69/G:-,-,-,- R 0", (1, 2), "R6-RH", "No room for the bonus"),
        ("R:69,71,71,71/G:-,-,-,- R 0", (1, 2), "R6-RH", "All four are home"),
    ],
)
def test_the_remark_says_what_is_special(text, roll, move, remark):
    game, state = rolled(text, roll)
    assert game.remark(after(game, state, move)) == remark


@pytest.mark.parametrize(
    ("text", "roll", "obstacle"),
    [
        ("R:-,-,-,40/G:8,8,9,9 R 0", (4, 5), 42),
        ("R:-,-,-,-/G:-,-,34,34 R 0", (6, 1), 0),
        ("R:-,-,-,-/G:-,-,34,34 R 0", (2, 1), NOWHERE),  # it would not have entered anyway
        ("R:-,-,-,40/G:-,-,8,8 R 0", (1, 4), NOWHERE),  # the 1 can be played
        ("R:-,-,-,-/G:-,-,34,34 R 2", (6, 6), NOWHERE),  # third doubles
    ],
)
def test_the_obstacle_is_the_blockade_that_stops_the_roll(text, roll, obstacle):
    game, state = rolled(text, roll)
    assert game.obstacle(state) == obstacle
