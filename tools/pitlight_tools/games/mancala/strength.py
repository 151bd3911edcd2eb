"""Mancala: the top level against perfect play and easyAI, every rule option, and the ladder.

The levels run through numba, which gives the same moves as the chip in far less time.
"""

import random
from collections.abc import Iterator
from functools import partial
from statistics import fmean

from easyAI import Negamax

from pitlight.chance import Chance
from pitlight.games.game import NOBODY, State, source
from pitlight.games.mancala import searcher
from pitlight.games.mancala.opponent import Opponent
from pitlight.games.mancala.rules import Rules
from pitlight.games.opponent import TOP_LEVEL, conclude
from pitlight_tools.bench.figures import Figure, mean_interval, percent_interval
from pitlight_tools.games.mancala import speed
from pitlight_tools.games.mancala.peer import PeerGame
from pitlight_tools.games.mancala.solver import Solver
from pitlight_tools.games.matches import Player, match
from pitlight_tools.games.native import compiled_copy

HARD_POSITIONS: tuple[tuple[dict[str, str], str, tuple[int, ...]], ...] = (
    ({}, "1,3,0,10,5,1/9/1,9,0,1,1,1/6 A", ()),
    ({}, "2,1,4,2,1,0/16/0,1,2,0,2,0/17 A", ()),
    ({"stones": "6"}, "9,1,15,2,13,10/3/1,8,0,3,2,1/4 A", ()),
    ({"purple": "yes"}, "4,4,4,4,4,4p/0/4,4,4,4,4,4p/0 A", ()),
    ({"purple": "yes"}, "1,0,3,0,13pp,0/6/1,5,2,3,4,2/8 A", ()),
)

PEER_DEPTH = 6
_OPENING_MOVES = 4
_STONES_LEFT = (12, 34)
_OTHER_RULES = (
    {"stones": "3"},
    {"stones": "5"},
    {"stones": "6"},
    {"empty-capture": "no"},
    {"sweep": "no"},
    {"empty-capture": "no", "sweep": "no"},
    {"purple": "yes"},
)


def desktop_searcher(game: Rules) -> searcher.Searcher:
    """It has the chip's memory, and so gives the chip's answers."""
    fast: searcher.Searcher = compiled_copy(searcher).Searcher(game, slice_work=1 << 29)
    return fast


def computer(game: Rules, level: int) -> Player:
    opponent = Opponent(game, desktop_searcher(game))

    def move(state: State, rng: random.Random) -> State:
        (step,) = conclude(opponent.move(state, level, Chance(rng.getrandbits(30))))
        return game.play(state, step)

    return move


def easy_ai(game: Rules) -> Player:
    def move(state: State, rng: random.Random) -> State:
        pit = Negamax(PEER_DEPTH)(PeerGame(list(game.arrange(state)[::2]), game.mover(state)))
        return game.play(state, next(step for step in game.steps(state) if source(step) == pit))

    return move


def looking_ahead(game: Rules, moves: int) -> Player:
    """Minimax on the stores, through the rules. One move ahead, it plays as a beginner does."""

    def lead(state: State, seat: int, moves_left: int) -> int:
        if moves_left == 0 or game.mover(state) == NOBODY:
            return game.scores(state)[seat] - game.scores(state)[1 - seat]
        leads = (lead(game.play(state, step), seat, moves_left - 1) for step in game.steps(state))
        return max(leads) if game.mover(state) == seat else min(leads)

    def move(state: State, rng: random.Random) -> State:
        results = [game.play(state, step) for step in game.steps(state)]
        rng.shuffle(results)
        return max(results, key=lambda result: lead(result, game.mover(state), moves - 1))

    return move


def random_game(game: Rules, rng: random.Random) -> Iterator[State]:
    state = game.start(2, 0)
    while steps := game.steps(state):
        yield state
        state = game.play(state, rng.choice(steps))


def random_opening(game: Rules, rng: random.Random) -> State:
    return list(random_game(game, rng))[_OPENING_MOVES]


def solved_positions(
    solver: Solver, rng: random.Random, count: int, stones_left: tuple[int, int]
) -> Iterator[tuple[State, dict[State, int]]]:
    """Positions of random games where the choice matters, with the margin of every result."""
    game = solver.game
    while count:
        wanted = rng.randint(*stones_left)
        states = random_game(game, rng)
        met = [s for s in states if sum(game.arrange(s)) - sum(game.scores(s)) == wanted]
        if met and len(game.steps(state := rng.choice(met))) > 2:
            margins = {game.play(state, s): solver.margin(state, s) for s in game.steps(state)}
            if len(set(margins.values())) > 1:
                count -= 1
                yield state, margins


def accuracy(
    who: str, player: Player, solved: list[tuple[State, dict[State, int]]], held: bool
) -> list[Figure]:
    rng = random.Random(0)
    lost = [float(max(margins.values()) - margins[player(state, rng)]) for state, margins in solved]
    perfect, method = lost.count(0), f"simulated, {len(lost)} fresh solved positions"
    return [
        Figure(
            "mancala",
            f"{who} moves that are perfect",
            100 * perfect / len(lost),
            "%",
            method,
            percent_interval(perfect, len(lost)),
            at_least=93 if held else None,
        ),
        Figure(
            "mancala",
            f"{who} loss a move",
            fmean(lost),
            "stones",
            method,
            mean_interval(lost),
            at_most=0.25 if held else None,
        ),
    ]


def matches(seed: int, effort: float) -> Iterator[Figure]:
    def contest(
        game: Rules, what: str, pair: tuple[Player, Player], rounds: int, at_least: float
    ) -> Figure:
        rounds = max(1, round(rounds * effort))
        return match(game, what, pair, rounds, seed, at_least, partial(random_opening, game))

    game = Rules("mancala", {})
    levels = {level: computer(game, level) for level in range(1, TOP_LEVEL + 1)}
    what = f"level 5 against easyAI at depth {PEER_DEPTH}, after {_OPENING_MOVES} random moves"
    yield contest(game, what, (levels[TOP_LEVEL], easy_ai(game)), 250, 90)
    what = "taking the most stones at once, against level 1"
    yield contest(game, what, (looking_ahead(game, 1), levels[1]), 200, 50)
    for level in range(2, TOP_LEVEL + 1):
        what = f"level {level} against level {level - 1}"
        yield contest(game, what, (levels[level], levels[level - 1]), 150, 50)
    for rules in _OTHER_RULES:
        game = Rules("mancala", rules)
        options = " ".join(f"{key}={value}" for key, value in rules.items())
        what = f"level 5 against looking 3 moves ahead, {options}"
        yield contest(game, what, (computer(game, TOP_LEVEL), looking_ahead(game, 3)), 25, 75)


def measure(seed: int, effort: float) -> list[Figure]:
    game, rng = Rules("mancala", {}), random.Random(seed)
    solver = Solver(game, 16 if effort > 0.05 else 13)
    solved = list(solved_positions(solver, rng, max(2, round(1000 * effort)), _STONES_LEFT))
    return [
        *accuracy("level 5", computer(game, TOP_LEVEL), solved, held=True),
        *accuracy("easyAI", easy_ai(game), solved, held=False),
        *matches(seed, effort),
    ]


def measure_on_chip(seed: int, effort: float, run_on_chip: speed.RunOnChip) -> list[Figure]:
    game, rng = Rules("mancala", {}), random.Random(seed)
    openings = [game.text(random_opening(game, rng)) for _ in range(max(1, round(8 * effort)))]
    return speed.race(openings, PEER_DEPTH, run_on_chip)
