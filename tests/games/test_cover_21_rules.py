"""One test for each sentence of Cover 21's rules, and its exact figures."""

from collections import defaultdict
from functools import cache
from itertools import product

import pytest

from pitlight import games
from pitlight.chance import Chance
from pitlight.colours import BLACK, POLES, RED
from pitlight.errors import InputError
from pitlight.games.game import DONE, LAST, NOBODY, source, target
from pitlight.games.layout import NOWHERE
from pitlight.games.opponent import GOOD, conclude

GAME = games.load("cover-21")
ROLLS = list(product(range(1, 7), repeat=2))
NAMES = [place.name for place in GAME.layout.places()]
EMPTY = "." * 21


def played(position, roll):
    state = GAME.roll(position, roll)
    (step,) = GAME.steps(state)
    assert step & LAST
    return GAME.play(state, step)


def result(text, roll):
    return GAME.text(played(GAME.parse(text), roll))


def test_black_and_red_two_dice_and_21_spaces_one_for_each_unordered_pair():
    assert (GAME.seats, GAME.dice) == ((("Black", BLACK), ("Red", RED)), 2)
    assert len({result(f"{EMPTY} B", roll) for roll in ROLLS}) == 21
    assert all(result(f"{EMPTY} B", roll) == result(f"{EMPTY} B", roll[::-1]) for roll in ROLLS)


def test_black_rolls_first():
    assert GAME.rules_pick_starter
    assert [GAME.mover(GAME.start(2, first)) for first in (0, 1)] == [0, 0]


def test_put_a_disk_on_the_space_you_rolled_if_it_is_free():
    state = GAME.roll(GAME.parse("B.................... R"), (4, 2))
    (step,) = GAME.steps(state)
    assert (NAMES[source(step)], NAMES[target(step)]) == ("R", "24")
    assert GAME.describe(state, [step]) == "24"
    assert (GAME.obstacle(state), GAME.remark(state)) == (NOWHERE, "")
    assert GAME.text(GAME.play(state, step)) == "B.......R............ B"


@pytest.mark.parametrize(("mover", "winner", "scores"), [("B", 0, (11, 10)), ("R", 1, (10, 11))])
def test_when_all_21_are_covered_most_disks_wins(mover, winner, scores):
    end = played(GAME.parse(f"{'BR' * 10}. {mover}"), (6, 6))
    assert (GAME.mover(end), GAME.winner(end), GAME.scores(end)) == (NOBODY, winner, scores)
    assert GAME.text(end).endswith(" -")
    assert GAME.steps(end) == []


@pytest.mark.parametrize(("mover", "following"), ["BR", "RB"])
def test_rolling_a_covered_space_loses_the_turn(mover, following):
    state = GAME.roll(GAME.parse(f".B................... {mover}"), (2, 1))
    assert GAME.steps(state) == [DONE]
    assert GAME.describe(state, [DONE]) == "pass"
    assert (NAMES[GAME.obstacle(state)], GAME.remark(state)) == ("12", "Space 1-2 is covered")
    assert GAME.text(GAME.play(state, DONE)) == f".B................... {following}"


def test_the_boxed_15_disks_a_side_are_no_limit():
    assert result(f"{'B' * 20}. B", (6, 6)) == f"{'B' * 21} -"


def test_a_position_is_the_spaces_from_11_to_66_then_the_player():
    assert GAME.text(GAME.start(2, 0)) == "..................... B"
    order = [f"{low}{high}" for low in range(1, 7) for high in range(low, 7)]
    for index, name in enumerate(order):
        assert result(f"{EMPTY} B", tuple(map(int, name))).index("B") == index
        assert NAMES[index] == name
    assert GAME.text(GAME.parse(" b..r.. ..... .... ... .. .\tr\r\n")) == f"B..R{'.' * 17} R"


def test_disks_not_on_a_space_are_in_their_supply():
    position = GAME.parse("BB.R................. B")
    counts = GAME.arrange(position)
    held = {
        (NAMES[index // 2], GAME.colours(position, index // 2, index % 2)[0]): count
        for index, count in enumerate(counts)
        if count
    }
    on_spaces = {("11", BLACK): 1, ("12", BLACK): 1, ("14", RED): 1}
    assert held == {**on_spaces, ("B", BLACK): 19, ("R", RED): 20}
    assert POLES[BLACK] != POLES[RED]
    assert [len(bar) for bar in GAME.layout.score_bars] == [21, 21]


@pytest.mark.slow
def test_the_exact_figures_follow_from_the_rules():
    """Positions with equally many doubles, other spaces and black disks share their future."""
    doubles = [space for space, name in enumerate(NAMES[:21]) if name[0] == name[1]]

    @cache
    def kind(position):
        marks = GAME.text(position)
        return sum(marks[s] == "." for s in doubles), GAME.scores(position), GAME.mover(position)

    def covering(position):
        """The chance of each result that covers a space, and the position after a lost turn."""
        chances, lost = defaultdict(float), None
        for low, high in (roll for roll in ROLLS if roll[0] <= roll[1]):
            after = played(position, (low, high))
            if after[:21] == position[:21]:
                lost = after
            else:
                chances[after] += (1 if low == high else 2) / 36
        return chances, lost

    rolls = 0
    layer = {kind(GAME.start(2, 0)): [GAME.start(2, 0), 1.0]}
    for _ in range(21):
        following = {}
        for position, chance in layer.values():
            first, lost = covering(position)
            miss = 1 - sum(first.values())
            rolls += chance / (1 - miss)
            turns = [(first, 1), (covering(lost)[0], miss)] if lost else [(first, 1)]
            for chances, reached in turns:
                for after, share in chances.items():
                    entry = following.setdefault(kind(after), [after, 0.0])
                    entry[1] += chance * share * reached / (1 - miss**2)
        layer = following

    ends = list(layer.values())
    assert sum(chance for _, chance in ends) == pytest.approx(1)
    assert round(100 * sum(chance for end, chance in ends if GAME.winner(end) == 0), 1) == 56.2
    assert round(rolls, 1) == 95.1
    assert round(100 * sum(chance for end, chance in ends if max(GAME.scores(end)) > 15), 2) == 0.21


@pytest.mark.parametrize("roll", [(1, 1), (3, 5)])
def test_the_opponent_makes_the_only_move(roll):
    opponent = games.load_opponent(GAME)
    state = GAME.roll(GAME.parse("B.................... R"), roll)
    for level in range(1, 6):
        assert conclude(opponent.move(state, level, Chance(1))) == GAME.steps(state)
    assert conclude(opponent.grades(state)) == {GAME.steps(state)[0]: GOOD}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "malformed position: expected 21 spaces"),
        (EMPTY, "malformed position: expected 21 spaces"),
        (f"{EMPTY}. B", "malformed position: expected 21 spaces"),
        (f"é{EMPTY[1:]} B", "malformed position: a space is ., B or R, not 'É'"),
        (f"{EMPTY} A", "malformed position: the player is B, R or -, not 'A'"),
        (f"{EMPTY} -", "impossible position: the game is not over"),
        (f"{'B' * 21} R", "impossible position: every space is covered"),
    ],
)
def test_a_bad_position_gets_one_line_that_names_the_fault(text, message):
    with pytest.raises(InputError, match="^" + message + ".*$"):
        GAME.parse(text)
