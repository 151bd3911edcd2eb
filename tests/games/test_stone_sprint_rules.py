import random
from itertools import product

import pytest

from pitlight import games
from pitlight.errors import InputError
from pitlight.games.game import CAPTURE, DONE, LAST, NOBODY, source, target
from pitlight.games.layout import NOWHERE
from pitlight.games.stone_sprint.rules import position_of
from pitlight_host.results import results

GAME = games.load("stone-sprint")


def rolled(text, roll):
    return GAME.roll(GAME.parse(text), (roll,))


def after(text, roll):
    return set(results(GAME, rolled(text, roll)))


def step_to(state, origin, pit):
    (step,) = [step for step in GAME.steps(state) if (source(step), target(step)) == (origin, pit)]
    return step


def test_two_players_three_stones_each_one_die():
    assert (GAME.player_counts, GAME.dice) == ((2,), 1)
    assert GAME.text(GAME.start(2, 0)) == "0,0,0/0,0,0 A"


def test_both_share_a_start_cup_twelve_pits_in_one_line_and_an_end_cup():
    assert [place.name for place in GAME.layout.places()] == [
        "start",
        *map(str, range(1, 13)),
        "end",
    ]
    assert set(GAME.layout.capacity) == {6}
    counts = GAME.arrange(GAME.parse("0,13,13/0,0,13 A"))
    assert (list(counts[:2]), list(counts[-2:])) == ([1, 2], [2, 1])


def test_first_to_bring_all_three_to_the_end_cup_wins():
    assert after("12,13,13/11,13,13 B", 2) == {"12,13,13/13,13,13 -"}
    final = GAME.parse("12,13,13/13,13,13 -")
    assert (GAME.mover(final), GAME.winner(final), GAME.steps(final)) == (NOBODY, 1, [])


def test_the_players_say_who_starts():
    assert not GAME.rules_pick_starter
    assert GAME.text(GAME.start(2, 1)) == "0,0,0/0,0,0 B"


def test_split_the_roll_among_your_stones_as_you_like():
    assert after("0,0,0/0,0,0 A", 3) == {"0,0,3/0,0,0 B", "0,1,2/0,0,0 B", "1,1,1/0,0,0 B"}


def test_each_stone_moves_at_most_once():
    assert "6,13,13/0,0,0 B" not in after("3,13,13/0,4,6 A", 3)
    state = rolled("0,3,13/0,4,6 A", 3)
    state = GAME.play(state, step_to(state, 3, 4))
    assert [(source(step), target(step)) for step in GAME.steps(state)] == [(0, 2)]


def test_the_whole_roll_is_handed_out():
    state = rolled("0,0,0/0,0,0 A", 4)
    for pit in (1, 1, 2):
        assert DONE not in GAME.steps(state) and not GAME.dice_used(state)
        state = GAME.play(state, step_to(state, 0, pit))
    assert GAME.steps(state) == [DONE] and GAME.dice_used(state)


@pytest.mark.parametrize("pit", range(4, 13))
def test_a_stone_that_lands_in_pits_4_to_12_sends_every_opposing_stone_there_back(pit):
    text = f"{pit - 1},13,13/2,{pit},{pit} A"
    assert after(text, 1) == {f"{pit},13,13/0,0,2 B"}
    assert GAME.steps(rolled(text, 1))[0] & CAPTURE


@pytest.mark.parametrize("pit", range(1, 4))
def test_stones_in_pits_1_to_3_are_safe_and_both_colours_may_share_those_pits(pit):
    assert after(f"0,13,13/0,{pit},{pit} A", pit) == {f"{pit},13,13/0,{pit},{pit} B"}


def test_passing_over_does_nothing():
    assert after("3,13,13/4,5,6 A", 4) == {"7,13,13/4,5,6 B"}


def test_your_last_stone_needs_an_exact_count_to_enter_the_end_cup():
    assert after("10,13,13/0,0,0 A", 3) == {"13,13,13/0,0,0 -"}
    assert after("10,13,13/0,0,0 A", 2) == {"12,13,13/0,0,0 B"}


def test_on_too_high_a_roll_you_pass():
    state = rolled("10,13,13/0,0,0 A", 4)
    assert results(GAME, state) == {"10,13,13/0,0,0 B": (DONE,)}
    assert GAME.describe(state, [DONE]) == "pass"
    assert (GAME.obstacle(state), GAME.remark(state)) == (10, "Exactly 3 to finish")
    assert GAME.obstacle(rolled("10,13,13/0,0,0 A", 3)) == NOWHERE


def test_any_other_stone_may_be_given_more_than_it_needs_and_stops_in_the_cup():
    assert after("0,12,13/0,0,0 A", 3) == {
        "0,13,13/0,0,0 B",
        "1,13,13/0,0,0 B",
        "2,13,13/0,0,0 B",
        "3,12,13/0,0,0 B",
    }


def test_a_move_that_brings_in_all_your_remaining_stones_needs_one_to_arrive_exactly():
    assert "13,13,13/0,0,0 -" in after("11,12,13/0,0,0 A", 6)
    assert "13,13,13/0,0,0 -" not in after("11,12,13/0,0,0 A", 2)
    assert "13,13,13/0,0,0 -" not in after("12,13,13/0,0,0 A", 6)


def test_the_position_is_each_players_steps_in_rising_order_and_the_player():
    assert GAME.text(GAME.parse("  7, 0,3 / 13,2 ,2  b\r\n")) == "0,3,7/2,2,13 B"


def test_a_move_is_written_from_the_rearmost_stone():
    state = rolled("0,3,12/0,0,5 A", 4)
    steps = results(GAME, state)["1,5,13/0,0,0 B"]
    assert GAME.describe(state, steps) == "start-1 3-5x 12-end"


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("", "malformed"),
        ("0,0,0/0,0,0", "malformed"),
        ("0,0,0/0,0,0 C", "malformed"),
        ("0,0/0,0,0 A", "malformed.*3 stones"),
        ("0,0,x/0,0,0 A", "malformed.*'x'"),
        ("0,0,14/0,0,0 A", "impossible.*'14'"),
        ("0,0,4/0,0,4 A", "impossible.*pit 4"),
        ("13,13,13/13,13,13 -", "impossible.*both"),
        ("13,13,13/0,0,0 B", "impossible.*won"),
        ("0,0,0/0,0,0 -", "impossible.*nobody has won"),
    ],
)
def test_a_bad_position_is_named(text, fault):
    with pytest.raises(InputError, match=fault):
        GAME.parse(text)


def literal_results(own, other, roll):
    """The rules read word for word: try every way to share out the roll."""
    out = [step for step in own if step < 13]
    found = set()
    for shares in product(range(roll + 1), repeat=len(out)):
        ends = [step + share for step, share in zip(out, shares, strict=True)]
        if sum(shares) != roll or (min(ends) >= 13 and 13 not in ends):
            continue
        stones = [min(end, 13) for end in ends] + [13] * (3 - len(out))
        left = [0 if 4 <= step <= 12 and step in ends else step for step in other]
        found.add(position_of(stones, left, NOBODY if min(stones) == 13 else 1))
    return found or {position_of(own, other, 1)}


def every_ending(state):
    """Follows every order of steps, so a dead end fails too."""
    steps = GAME.steps(state)
    assert steps
    assert len({step & 0xFFFF for step in steps}) == len(steps), "two steps look alike"
    found = set()
    for step in steps:
        played = GAME.play(state, step)
        found |= {played} if step & LAST else every_ending(played)
    return found


@pytest.mark.parametrize("stride", [23, pytest.param(1, marks=pytest.mark.slow)])
def test_steps_give_what_sharing_out_the_roll_gives(stride):
    rng = random.Random(stride)
    trios = [own for own in product(range(14), repeat=3) if own[0] <= own[1] <= own[2]][:-1]
    for own, roll in product(trios[::stride], range(1, 7)):
        other = rng.choices([step for step in range(13) if step < 4 or step not in own], k=3)
        state = GAME.roll(position_of(own, other, 0), (roll,))
        assert every_ending(state) == literal_results(own, other, roll)


def test_the_parts_of_a_move_can_come_in_any_order():
    state = rolled("0,5,12/0,0,7 A", 6)
    for order in ((0, 5, 12), (12, 5, 0), (5, 12, 0), (0, 12, 5)):
        moving = state
        for origin in order:
            moving = GAME.play(moving, step_to(moving, origin, {0: 1, 5: 7, 12: 13}[origin]))
        assert DONE in GAME.steps(moving)
        assert GAME.text(GAME.play(moving, DONE)) == "1,7,13/0,0,0 B"
