"""The solver, the table builders and the benchmark. They load numba, so only when run."""

import random

import pytest

from pitlight import games
from pitlight.games.mancala.searcher import Searcher
from pitlight.games.opponent import TOP_LEVEL, conclude
from pitlight_tools.bench import strength
from support.mancala import NETWORK_BYTES, stored_tables

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def bench():
    from pitlight_tools.games.mancala import strength as mancala

    return mancala


def solver(small, **rules):
    from pitlight_tools.games.mancala.solver import Solver

    return Solver(games.load("mancala", rules), small)


def test_the_solver_finds_the_known_margins_with_three_stones():
    three = solver(17, stones="3")
    start = three.game.start(2, 0)
    known = [-12, -16, -10, -2, 2, 0]
    # A guess only says where the search starts. It still proves the margin from both sides.
    guessed = zip(three.game.steps(start), known, strict=True)
    assert [three.margin(start, step, guess) for step, guess in guessed] == known


@pytest.mark.parametrize("capture", ["yes", "no"])
@pytest.mark.parametrize("sweep", ["yes", "no"])
def test_the_endgame_tables_rebuild_and_searching_agrees_with_them(bench, capture, sweep):
    rules = {"empty-capture": capture, "sweep": sweep}
    wide, narrow = solver(11, **rules), solver(2, **rules)
    assert wide.endgame_table() == stored_tables()[capture, sweep][NETWORK_BYTES:]
    for state, margins in bench.solved_positions(narrow, random.Random(1), 20, (8, 11)):
        assert {wide.margin(state), narrow.margin(state, guess=9)} == {max(margins.values())}


def test_training_repeats_exactly_and_learns():
    from pitlight_tools.games.mancala.network import Network

    small = solver(10)
    first, second = Network(seed=1), Network(seed=1)
    errors = list(first.learn(small, 0.02))
    assert errors == list(second.learn(small, 0.02))
    assert bytes(first) == bytes(second)
    assert len(bytes(first)) == NETWORK_BYTES
    assert errors[-1] < 4.5  # guessing 0 everywhere is out by more than 7 stones


def test_the_book_writer_starts_from_the_opening():
    from pitlight_tools.games.mancala.openings import records

    written = list(records(games.load("mancala"), 0.01))
    assert written[0] == bytes([0x44] * 6 + [2])
    assert len({record[:6] for record in written}) == len(written) == 20


@pytest.mark.parametrize("rules", [{}, {"purple": "yes", "sweep": "no"}])
def test_the_compiled_search_gives_the_firmwares_answers(bench, rules):
    game = games.load("mancala", rules)
    plain, compiled = Searcher(game), bench.desktop_searcher(game)
    for state in list(bench.random_game(game, random.Random(4)))[::3]:
        question = state, game.steps(state), 6000, 9
        assert conclude(compiled.values(*question)) == conclude(plain.values(*question))


def test_the_peer_plays_by_the_same_rules(bench):
    game, rng = games.load("mancala"), random.Random(5)
    for state in (state for _ in range(30) for state in bench.random_game(game, rng)):
        for step in game.steps(state):
            peer = bench.PeerGame(list(game.arrange(state)[::2]), game.mover(state))
            peer.make_move(step & 255)
            after = game.play(state, step)
            scores, mover = game.scores(after), game.mover(state)
            assert peer.scoring() == scores[mover] - scores[1 - mover]
            assert peer.is_over() == (not game.steps(after))
            if not peer.is_over():
                assert peer.places == list(game.arrange(after)[::2])
                assert peer.must_pass == (game.mover(after) == mover)


@pytest.mark.parametrize("rules", [{}, {"empty-capture": "no"}, {"sweep": "no"}])
def test_the_top_level_is_nearly_perfect(bench, rules):
    exact = solver(13, **rules)
    solved = list(bench.solved_positions(exact, random.Random(6), 200, (14, 24)))
    figures = bench.accuracy("level 5", bench.computer(exact.game, TOP_LEVEL), solved, held=True)
    assert not [figure for figure in figures if figure.missed]


@pytest.mark.needs("pico-image")
def test_a_tiny_benchmark_run_gives_every_figure():
    figures = strength.measure(seed=1, effort=0.004, game="mancala")
    assert len({figure.what for figure in figures}) == 20
    assert not figures[-1].missed  # the speed, in emulated time


def test_the_hard_positions_are_legal(bench):
    for rules, text, _ in bench.HARD_POSITIONS:
        game = games.load("mancala", rules)
        assert game.steps(game.parse(text))
