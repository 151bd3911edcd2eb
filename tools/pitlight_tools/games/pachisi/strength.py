"""Pachisi: the top level against the greedy player, in crowds, and the ladder of levels.

Thousands of games are needed to see past the dice, so the chip's code is run through Numba.
"""

import random
from functools import reduce

from pitlight.chance import Chance
from pitlight.games.game import LAST, Game, State
from pitlight.games.opponent import TOP_LEVEL, conclude
from pitlight.games.pachisi import rules
from pitlight_tools.bench.figures import Figure, percent_interval
from pitlight_tools.games.matches import Player, compiled_opponent, match, play_out

HARD_POSITIONS: tuple[tuple[dict[str, str], str, tuple[int, ...]], ...] = (
    # Several moves are close enough for the look-ahead.
    ({}, "R:20,24,27,30/G:3,6,9,9 R 0", (1, 2)),
    ({}, "R:3,20,40,47/G:1,9,11,27 R 0", (1, 2)),
    ({}, "R:-,-,8,20/G:-,-,3,9 R 0", (1, 2)),
    # Chains of bonuses.
    ({}, "R:27,44,66,69/G:-,11,65,65 R 1", (2, 1)),
    ({"enter": "sum"}, "R:45,50,54,71/B:19,23,30,36/G:7,15,17,26 B 1", (1, 1)),
    ({}, "R:2,5,8,11/B:1,3,6,9/G:0,2,35,37/Y:1,21,23,26 R 0", (1, 2)),
)

_WHOLE_LOOK_AHEAD = 100  # Nothing here has to scan, so a piece of thinking may be this many turns.


def native_game(enter: str = "any") -> Game:
    from pitlight_tools.games.native import compiled_copy

    game: Game = compiled_copy(rules).Rules("pachisi", {"enter": enter})
    return game


def native_computer(game: Game, level: int) -> Player:
    opponent = compiled_opponent(game)
    opponent.turns_per_piece = _WHOLE_LOOK_AHEAD  # type: ignore[attr-defined]

    def move(state: State, rng: random.Random) -> State:
        steps = conclude(opponent.move(state, level, Chance(rng.getrandbits(30))))
        return reduce(game.play, steps, state)

    return move


def greedy(game: Game) -> Player:
    """Most own steps less the others', a token in its circle counting -1. Ties go by lot."""

    def move(state: State, rng: random.Random) -> State:
        first = 4 * game.mover(state)
        margins: dict[State, int] = {}
        states = [state]
        for each in states:
            for step in game.steps(each):
                after = game.play(each, step)
                if step & LAST:
                    margins[after] = 2 * sum(after[first : first + 4]) - sum(after[:16])
                elif after not in states:
                    states.append(after)
        best = max(margins.values())
        return rng.choice([position for position, margin in margins.items() if margin == best])

    return move


def _against_crowd(game: Game, players: int, rounds: int, seed: int) -> Figure:
    """A round is one game from each seat. The target is a fair share of the wins."""
    rng = random.Random(seed)
    top, other = native_computer(game, TOP_LEVEL), greedy(game)
    played, wins = rounds * players, 0
    for number in range(played):
        seat = number % players
        table = [top if each == seat else other for each in range(players)]
        wins += game.winner(play_out(game, game.start(players, 0), table, rng)) == seat
    what = f"level {TOP_LEVEL} against {players - 1} greedy players"
    method, interval = f"simulated, {played} games", percent_interval(wins, played)
    return Figure(game.name, what, 100 * wins / played, "%", method, interval, 100 / players)


def measure(seed: int, effort: float) -> list[Figure]:
    def rounds(published: int) -> int:
        return max(1, round(published * effort))

    game, sum_only = native_game(), native_game("sum")
    levels = {level: native_computer(game, level) for level in range(1, TOP_LEVEL + 1)}
    what = f"level {TOP_LEVEL} against the greedy player"
    sum_only_pair = (native_computer(sum_only, TOP_LEVEL), greedy(sum_only))
    return [
        match(game, what, (levels[TOP_LEVEL], greedy(game)), rounds(2500), seed, at_least=88),
        match(sum_only, f"{what}, enter=sum", sum_only_pair, rounds(150), seed, at_least=50),
        *(_against_crowd(game, players, rounds(100), seed) for players in (3, 4)),
        match(
            game, "level 1 against the greedy player", (levels[1], greedy(game)), rounds(150), seed
        ),
        *(
            match(
                game,
                f"level {level} against level {level - 1}",
                (levels[level], levels[level - 1]),
                rounds(400),
                seed + level,
                at_least=50,
            )
            for level in range(2, TOP_LEVEL + 1)
        ),
    ]
