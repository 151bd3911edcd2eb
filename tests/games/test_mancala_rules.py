import random

import pytest

from pitlight import games
from pitlight.colours import POLES, PURPLE, WHITE
from pitlight.errors import InputError
from pitlight.games.game import AGAIN, CAPTURE, LAST, NOBODY, source, target
from pitlight_tools import toolchain
from support.mancala import compiled_rules

START = "4,4,4,4,4,4/0/4,4,4,4,4,4/0 A"
PATHS = {
    "yes": (6, 35, 185, 942, 4685, 23169, 113959, 559885, 2743126),
    "no": (6, 35, 185, 942, 4690, 23233, 114430, 563055, 2763490),
}
COUNT_PATHS = """
from pitlight import games

def count_paths(empty_capture, longest, load=games.load):
    game = load("mancala", {"empty-capture": empty_capture})
    counts = [0] * longest
    def walk(state, length):
        steps = game.steps(state)
        counts[length] += len(steps)
        if length + 1 < longest:
            for step in steps:
                walk(game.play(state, step), length + 1)
    walk(game.start(2, 0), 0)
    return tuple(counts)
"""


def mancala(**rules):
    return games.load("mancala", {key.replace("_", "-"): value for key, value in rules.items()})


def step_named(game, state, move):
    return next(step for step in game.steps(state) if game.describe(state, [step]) == move)


def after(text, move, **rules):
    game = mancala(**rules)
    state = game.parse(text)
    return game.text(game.play(state, step_named(game, state, move)))


def test_48_stones_start_four_in_each_bin_and_either_player_may_start():
    game = mancala()
    assert game.text(game.start(2, 0)) == START
    assert game.text(game.start(2, 1)) == START[:-1] + "B"
    assert not game.rules_pick_starter


@pytest.mark.parametrize(("first", "bins"), [(0, range(1, 7)), (1, range(7, 13))])
def test_a_owns_bins_1_to_6_and_b_owns_7_to_12(first, bins):
    game = mancala()
    state = game.start(2, first)
    assert [game.describe(state, [step]) for step in game.steps(state)] == [str(n) for n in bins]
    assert [source(s) for s in game.steps(state)] == [game.layout.number(str(n)) for n in bins]


def test_eight_stones_from_bin_6_skip_the_other_store_and_reach_bin_1():
    assert after("4,4,4,4,0,8/0/4,4,4,4,4,4/0 A", "6") == "5,4,4,4,0,0/1/5,5,5,5,5,5/0 B"
    assert after("4,4,4,4,4,4/0/4,4,4,4,0,8/0 B", "12") == "5,5,5,5,5,5/0/5,4,4,4,0,0/1 A"


def test_thirteen_or_more_stones_also_feed_their_own_bin():
    assert after("14,2,2,2,2,2/0/4,4,4,4,4,4/0 A", "1") == "1,4,3,3,3,3/1/5,5,5,5,5,5/0 B"
    assert after("13,3,2,2,2,2/0/4,4,4,4,4,4/0 A", "1") == "0,4,3,3,3,3/7/5,5,5,5,5,0/0 B"


def test_a_last_stone_in_your_store_moves_again():
    assert after(START, "3") == "4,4,0,5,5,5/1/4,4,4,4,4,4/0 A"


def test_a_last_stone_in_your_empty_bin_captures_with_the_opposite_bin():
    assert after("1,0,4,4,4,4/7/4,4,4,4,4,4/0 A", "1") == "0,0,4,4,4,4/12/4,4,4,4,0,4/0 B"


def test_a_last_stone_in_an_empty_bin_of_the_other_side_stays():
    assert after("4,4,4,4,4,2/2/0,4,4,4,4,4/4 A", "6") == "4,4,4,4,4,0/3/1,4,4,4,4,4/4 B"


def test_reading_a_capture_holds_when_the_opposite_bin_is_empty_unless_ruled_out():
    text = "1,0,4,4,4,4/7/4,4,4,4,0,4/4 A"
    assert after(text, "1") == "0,0,4,4,4,4/8/4,4,4,4,0,4/4 B"
    assert after(text, "1", empty_capture="no") == "0,1,4,4,4,4/7/4,4,4,4,0,4/4 B"


def test_the_game_ends_on_an_empty_side_even_if_a_move_was_earned():
    game = mancala()
    state = game.parse("0,0,0,0,0,1/24/1,0,2,0,0,0/20 A")
    (step,) = game.steps(state)
    end = game.play(state, step)
    assert game.text(end) == "0,0,0,0,0,0/25/0,0,0,0,0,0/23 -"
    assert not step & AGAIN
    assert (game.mover(end), game.steps(end), game.scores(end)) == (NOBODY, [], (25, 23))


def test_stones_left_go_to_their_side_or_without_the_sweep_to_nobody():
    text = "1,0,5,0,0,0/20/0,0,0,0,2,0/20 A"
    assert after(text, "1") == "0,0,0,0,0,0/28/0,0,0,0,0,0/20 -"
    assert after(text, "1", sweep="no") == "0,0,5,0,0,0/23/0,0,0,0,0,0/20 -"


@pytest.mark.parametrize(("a", "b", "winner"), [(22, 20, 0), (20, 22, 1), (21, 21, NOBODY)])
def test_the_fuller_store_wins_and_equal_stores_draw(a, b, winner):
    game = mancala(sweep="no")
    assert game.winner(game.parse(f"0,0,0,0,0,0/{a}/6,0,0,0,0,0/{b} -")) == winner


@pytest.mark.parametrize("stones", "3456")
def test_the_stones_rule_fills_every_bin(stones):
    game = mancala(stones=stones)
    assert game.text(game.start(2, 0)) == START.replace("4", stones)


def test_reading_a_purple_stone_replaces_an_ordinary_one_and_scores_one():
    game = mancala(purple="yes")
    state = game.start(2, 0)
    assert game.text(state) == "4,4,4,4,4,4p/0/4,4,4,4,4,4p/0 A"
    assert game.scores(game.play(state, step_named(game, state, "6p1"))) == (1, 0)
    assert [game.colours(state, 5, POLES[colour])[0] for colour in (WHITE, PURPLE)] == [
        WHITE,
        PURPLE,
    ]


def test_a_purple_stone_captures_in_mid_sowing_and_sowing_goes_on():
    text = "4,4,4,4,4p,0/4/4,4,4,4,4,4p/0 A"
    assert after(text, "5p1", purple="yes") == "4,4,4,4,0,0/10p/1,5,4,4,4,4p/0 B"


def test_reading_the_mover_chooses_which_drops_are_purple():
    text = "4,4,4,4,4p,0/4/4,4,4,4,4,4p/0 A"
    assert after(text, "5p2", purple="yes") == "4,4,4,4,0,1/5p/5,5,4,4,4,4p/0 B"
    assert after(text, "5p4", purple="yes") == "4,4,4,4,0,1/5/5,5p,4,4,4,4p/0 B"


def test_either_purple_stone_captures_and_both_can_in_one_move():
    text = "3pp,0,0,4,4,4/9/4,4,4,4,4,4/0 A"
    assert after(text, "1p1p2", purple="yes") == "0,0,0,5,4,4/19pp/4,4,4,0,0,4/0 B"


def test_reading_a_purple_stone_on_the_other_side_captures_nothing():
    text = "4,4,4,4,4,4p/0/0,4,4,4,4,4p/4 A"
    assert after(text, "6p2", purple="yes") == "4,4,4,4,4,0/1/1p,5,5,4,4,4p/4 B"


def test_reading_empty_capture_applies_to_purple_stones():
    text = "2p,0,4,4,4,4/6/4,4,4,4,0,4p/4 A"
    assert after(text, "1p1", purple="yes") == "0,0,5,4,4,4/7p/4,4,4,4,0,4p/4 B"
    stays = after(text, "1p1", purple="yes", empty_capture="no")
    assert stays == "0,1p,5,4,4,4/6/4,4,4,4,0,4p/4 B"


def test_a_step_tells_where_the_last_stone_falls_and_what_it_earns():
    game = mancala()
    state = game.parse("4,4,4,4,4,4/0/1,0,4,4,4,4/7 B")
    told = {
        game.describe(state, [step]): (target(step), step & (LAST | AGAIN | CAPTURE))
        for step in game.steps(state)
    }
    assert told["7"] == (game.layout.number("8"), LAST | CAPTURE)
    assert told["9"] == (game.layout.number("B"), LAST | AGAIN)
    assert told["12"] == (game.layout.number("3"), LAST)


@pytest.mark.parametrize(
    ("text", "move", "stages"),
    [
        (START, "1", []),
        ("1,0,4,4,4,4/7/4,4,4,4,4,4/0 A", "1", [(0, 1, 4, 4, 4, 4, 7, 4, 4, 4, 4, 4, 4, 0)]),
        ("0,0,0,0,0,1/24/1,0,2,0,0,0/20 A", "6", [(0, 0, 0, 0, 0, 0, 25, 1, 0, 2, 0, 0, 0, 20)]),
        (
            "1,0,5,0,0,0/20/0,0,0,0,2,0/20 A",
            "1",
            [
                (0, 1, 5, 0, 0, 0, 20, 0, 0, 0, 0, 2, 0, 20),
                (0, 0, 5, 0, 0, 0, 23, 0, 0, 0, 0, 0, 0, 20),
            ],
        ),
    ],
)
def test_hands_sow_then_capture_then_sweep(text, move, stages):
    game = mancala()
    state = game.parse(text)
    assert [tuple(s[::2]) for s in game.stages(state, step_named(game, state, move))] == stages


def test_a_position_reads_as_people_type_it():
    game = mancala(purple="yes")
    typed = " 4, 4,4,4,4,4P / 0 / 4,4,4,4,4,04p /0   b\r\n"
    assert game.parse(typed) == game.start(2, 1)


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("", "malformed.*player to move"),
        (START[:-2], "malformed.*player to move"),
        (START[:-1] + "C", "malformed.*player to move"),
        (START[2:], "malformed.*six bins"),
        (START.replace("/0/", "/0/0/"), "malformed.*six bins"),
        ("x" + START[1:], "malformed.*'x'"),
        ("-4" + START[1:], "malformed.*'-4'"),
        ("²" + START[1:], "malformed.*not a number"),
        ("p4" + START[1:], "malformed.*'p4'"),
        (START[1:], "malformed.*''"),
        ("9" * 5000 + START, "malformed.*longer"),
        ("9" * 300 + START, "impossible.*too many"),
        ("5" + START[1:], "impossible.*49 stones"),
        ("4p" + START[1:], "impossible.*purple=no"),
        (START.replace("/0/", "/0p/"), "impossible.*more purple"),
        (START[:-1] + "-", "impossible.*not over"),
        ("0,0,0,0,0,0/24/4,4,4,4,4,4/0 B", "impossible.*game is over"),
        ("0,0,0,0,0,0/24/4,4,4,4,4,4/0 -", "impossible.*sweep=no"),
    ],
)
def test_a_bad_position_is_refused_with_its_cause(text, complaint):
    with pytest.raises(InputError, match=complaint):
        mancala().parse(text)


def test_the_purple_game_needs_both_purple_stones():
    with pytest.raises(InputError, match=r"impossible.*1 purple"):
        mancala(purple="yes").parse("4p" + START[1:])


@pytest.mark.parametrize("empty_capture", PATHS)
@pytest.mark.parametrize("longest", [5, pytest.param(9, marks=pytest.mark.slow)])
def test_move_paths(empty_capture, longest):
    script = {}
    exec(COUNT_PATHS, script)
    load = compiled_rules if longest > 5 else games.load
    assert script["count_paths"](empty_capture, longest, load) == PATHS[empty_capture][:longest]


@pytest.mark.slow
@pytest.mark.needs("micropython")
@pytest.mark.parametrize("empty_capture", PATHS)
def test_move_paths_on_micropython(tmp_path, empty_capture):
    script = tmp_path / "paths.py"
    script.write_text(COUNT_PATHS + f"print(count_paths({empty_capture!r}, 9))")
    run = toolchain.run_unix(script)
    assert run.stdout.strip() == str(PATHS[empty_capture]), run.stderr


@pytest.mark.slow
def test_openspiel_agrees_over_random_games():
    import pyspiel

    game, rng = mancala(empty_capture="no"), random.Random(1)
    peer_game = pyspiel.load_game("mancala")
    for _ in range(3000):
        state, peer = game.start(2, 0), peer_game.new_initial_state()
        while not peer.is_terminal():
            # OpenSpiel numbers the places from B's store.
            theirs = [int(count) for count in peer.observation_tensor(0)[:14]]
            assert list(game.arrange(state)[::2]) == theirs[1:] + theirs[:1]
            assert game.mover(state) == peer.current_player()
            assert [source(step) + 1 for step in game.steps(state)] == sorted(peer.legal_actions())
            step = rng.choice(game.steps(state))
            state = game.play(state, step)
            peer.apply_action(source(step) + 1)
        assert game.mover(state) == NOBODY
        assert peer.returns()[0] == {0: 1, 1: -1, NOBODY: 0}[game.winner(state)]
