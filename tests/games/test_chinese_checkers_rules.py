import random

import pyspiel
import pytest

from pitlight.colours import POLES
from pitlight.errors import InputError
from pitlight.games.chinese_checkers import star
from pitlight.games.chinese_checkers.marbles import MOVES, has_won
from pitlight.games.chinese_checkers.rules import DRAW_ROUNDS
from pitlight.games.game import DONE, NOBODY, source, target
from pitlight_host.results import results
from support.chinese_checkers import GAME, holes_of, names_of, play, position

START = "1" * 10 + "." * 101 + "4" * 10 + " 1"
TOP, BOTTOM = names_of(star.point(0)), names_of(star.point(3))
MIDDLE_ROW = "e9 f9 g9 h9 i9 j9 k9 l9 m9 f8"


def without(holes, *taken):
    return " ".join(hole for hole in holes.split() if hole not in taken)


def targets(state, name):
    (hole,) = holes_of(name)
    return {star.name(target(step)) for step in GAME.steps(state) if source(step) == hole}


def paths(state, length):
    steps = GAME.steps(state)
    if length == 1:
        return len(steps)
    return sum(paths(GAME.play(state, step), length - 1) for step in steps)


@pytest.mark.parametrize(
    ("players", "counts"),
    [
        (2, [14, 196, 4760, 115600]),
        (3, [14, 196, 2744, 66640]),
        (4, [14, 199, 2786, 39601]),
        (6, [14, 199, 2828, 40189]),
    ],
)
@pytest.mark.parametrize("longest", [3, pytest.param(4, marks=pytest.mark.slow)])
def test_path_counts(players, counts, longest):
    found = [paths(GAME.start(players, 0), length) for length in range(1, longest + 1)]
    assert found == counts[:longest]


def test_the_star_has_its_rows():
    lengths = [star.ROW.count(row) for row in range(17)]
    assert lengths == [1, 2, 3, 4, 13, 12, 11, 10, 9, 10, 11, 12, 13, 4, 3, 2, 1]
    assert GAME.text(GAME.start(2, 0)) == START


@pytest.mark.parametrize("order", ["14", "135", "1245", "12345", "123456"])
def test_seats_take_turns_clockwise(order):
    state, movers = GAME.start(len(order), 1), ""
    for _ in order:
        movers += GAME.text(state)[-1]
        state = GAME.play(state, GAME.steps(state)[0])
    assert movers == order[1:] + order[0]


def test_opposite_seats_have_opposite_poles():
    poles = [POLES[colour] for _, colour in GAME.seats]
    assert all(poles[seat] != poles[star.opposite(seat)] for seat in range(6))


def test_a_chain_jumps_any_colour_and_stops_anywhere_but_where_it_began():
    # j9, j10 and i10 make a triangle of jumps round to i9.
    state = position(
        {1: without(TOP, "m1", "m2") + " i9 j9", 4: without(BOTTOM, "e17", "e16") + " j10 i10"}, 1
    )
    assert targets(state, "i9") == {"h9", "i8", "j8", "h10", "k9", "i11"}


def test_nothing_is_captured():
    state = position({1: without(TOP, "m1") + " i9", 4: without(BOTTOM, "e17") + " j9"}, 1)
    assert GAME.text(play(state, "i9-k9"))[:-1].count("4") == 10


def test_a_player_passes_only_with_no_move():
    wall = "i5 j5 k5 l5 m5 h6 i6 j6 k6 l6 m6"
    state = position({1: TOP, 3: without(wall, "m6"), 5: "m6 " + without(BOTTOM, "e17")}, 1)
    assert GAME.steps(state) == [DONE]
    assert GAME.describe(state, [DONE]) == "pass"
    assert GAME.text(GAME.play(state, DONE)) == GAME.text(state)[:-1] + "3"
    assert DONE not in GAME.steps(GAME.start(3, 0))


def test_filling_the_opposite_point_wins():
    state = play(position({1: without(BOTTOM, "e14") + " e13", 4: MIDDLE_ROW}, 1), "e13-e14")
    assert (GAME.winner(state), GAME.text(state)[-1], GAME.steps(state)) == (0, "-", [])
    assert GAME.scores(state) == (10, 0)


def test_staying_at_home_does_not_deny_the_win():
    sides = {1: without(BOTTOM, "e14", "e17") + " e13 i6", 4: without(MIDDLE_ROW, "f8") + " e17"}
    assert GAME.winner(play(position(sides, 1), "e13-e14")) == 0


def test_a_full_point_is_no_win_while_a_marble_is_still_at_home():
    sides = {1: without(BOTTOM, "e14", "e17") + " e13 m4", 4: without(MIDDLE_ROW, "f8") + " e17"}
    state = play(position(sides, 1), "e13-e14")
    assert GAME.mover(state) == 3
    assert GAME.winner(play(state, "m9-m8", "m4-m5")) == 0


def test_a_full_point_is_no_win_without_a_marble_in_it():
    assert GAME.mover(play(position({1: MIDDLE_ROW, 4: BOTTOM}, 1), "m9-m8")) == 3


def test_a_move_can_win_for_another_seat():
    sides = {1: without(BOTTOM, "e14") + " i6", 4: without(MIDDLE_ROW, "f8") + " e13"}
    assert GAME.winner(play(position(sides, 4), "e13-e14")) == 0


def test_the_mover_is_tested_before_the_others():
    # Seat 4's last marble leaves home for the last hole of seat 2's goal, so both have won.
    far_left = names_of(star.point(4))
    sides = {
        1: MIDDLE_ROW,
        2: without(far_left, "c12") + " g7",
        4: without(TOP, "m1") + " e14",
        5: "m1 e13 h7 i7 j7 k7 l7 m7 i6 j6",
    }
    state = play(position(sides, 4), "e14-c12")
    assert has_won(state, 1) and GAME.winner(state) == 3
    assert GAME.restore(GAME.snapshot(state)) == state


def test_a_long_run_in_which_nobody_gets_closer_is_a_draw():
    state = play(GAME.start(2, 0), "m4-m5", "e14-e13")
    for _ in range(DRAW_ROUNDS // 2 - 1):
        state = play(state, "m5-m4", "e13-e14", "m4-m5", "e14-e13")
    assert GAME.remark(state) == "Rounds to a draw: 2"
    assert GAME.restore(GAME.snapshot(state)) == state
    shuffle = ("m5-m4", "e13-e14", "m4-m5", "e14-e13")
    drawn = play(state, *shuffle)
    assert (GAME.mover(drawn), GAME.winner(drawn)) == (NOBODY, NOBODY)
    assert GAME.text(GAME.parse(GAME.text(drawn))) == GAME.text(drawn)
    assert GAME.remark(play(state, "m5-m6")) == ""
    assert GAME.mover(play(GAME.parse(GAME.text(state)), *shuffle)) == 0


def test_no_marble_has_more_moves_than_the_buffer_allows():
    lattices = [(x % 2, y % 2) for x, y in zip(star.COLUMN, star.ROW, strict=True)]
    assert star.MARBLES * (6 + max(map(lattices.count, lattices)) - 1) <= len(MOVES)


def test_a_position_may_be_typed_in_rows():
    assert GAME.parse(" 1 11 111\r\n1111 " + START[10:] + "\n") == GAME.start(2, 0)


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("", "malformed.*121 holes"),
        (START[1:], "malformed.*121 holes"),
        (START[:-2], "malformed.*121 holes"),
        ("7" + START[1:], "malformed.*'7'"),
        (START[:-1] + "A", "malformed.*'A'"),
        ("." + START[1:], "impossible.*seat 1 has 9"),
        (START.replace("4", "2"), "impossible.*seats"),
        ("." * 121 + " 1", "impossible.*seats"),
        (START[:-1] + "2", "impossible.*seat 2"),
        ("." * 50 + "4" * 10 + "." * 51 + "1" * 10 + " 4", "impossible.*seat 1 has won"),
    ],
)
def test_a_bad_position_is_named(text, fault):
    with pytest.raises(InputError, match=fault):
        GAME.parse(text)


@pytest.mark.parametrize(
    "history", ["", "0,0", "1,0,140,0,0,140,0,0", "0,80,140,0,0,140,0,0", "0,0,141,0,0,140,0,0"]
)
def test_a_snapshot_whose_history_does_not_fit_is_refused(history):
    assert GAME.restore(START + ";0,79,140,0,0,140,0,0")
    with pytest.raises(InputError):
        GAME.restore(f"{START};{history}")


def peer_holes(state, players):
    """OpenSpiel numbers the players 1, 2, 3... where Pitlight numbers the seats."""
    seats = "".join(str(seat + 1) for seat in GAME.playing(GAME.start(players, 0)))
    signs = "".join(str(state).split())[: star.HOLES]
    return signs.translate(str.maketrans("123456"[:players], seats))


def peer_results(state, players):
    """Each board that the turn can end with, and a state that has it. Its jumps come one by one."""
    found, mover, pending, passed = (
        {},
        state.current_player(),
        [state],
        {peer_holes(state, players)},
    )
    while pending:
        state = pending.pop()
        for action in state.legal_actions():
            after = state.child(action)
            holes = peer_holes(after, players)
            if after.current_player() != mover:
                found.setdefault(holes, after)
            elif holes not in passed:
                passed.add(holes)
                pending.append(after)
    return found


@pytest.mark.parametrize("count", [15, pytest.param(2500, marks=pytest.mark.slow)])
@pytest.mark.parametrize("players", [2, 3, 4, 6])
def test_results_agree_with_openspiel(players, count):
    rng = random.Random(players)
    peer_game = pyspiel.load_game("chinese_checkers", {"players": players, "max_moves": 100_000})
    state = None
    for _ in range(count):
        if state is None or GAME.mover(state) == NOBODY:
            state, peer = GAME.start(players, 0), peer_game.new_initial_state()
            haste = rng.choice((1, 2, 5, 20))
        ours, theirs = results(GAME, state), peer_results(peer, players)
        assert {text[:-2] for text in ours} == set(theirs)
        # The best of a few at random, so that games reach crowded middles and their ends.
        to_go = star.TO_GO[star.HOLES * GAME.mover(state) :]
        drawn = rng.choices(list(ours.values()), k=haste)
        (step,) = max(drawn, key=lambda move: to_go[source(move[0])] - to_go[target(move[0])])
        state = GAME.play(state, step)
        peer = theirs[GAME.text(state)[:-2]]
        if GAME.mover(state) != NOBODY:
            assert GAME.playing(state)[peer.current_player()] == GAME.mover(state)
        if GAME.mover(state) == NOBODY or peer.is_terminal():
            assert peer.is_terminal() == (star.MARBLES in GAME.scores(state))
