"""Plays players against each other, on any game."""

import random
from collections.abc import Callable, Sequence

from pitlight import games
from pitlight.chance import Chance
from pitlight.games.game import NOBODY, Game, State
from pitlight.games.opponent import TOP_LEVEL, Thinker, conclude
from pitlight_tools.bench.figures import Figure, percent_interval

# Given a state with its dice rolled, the position after the player's move.
Player = Callable[[State, random.Random], State]


def compiled_opponent(game: Game) -> Thinker:
    """It takes seconds to start, and then gives the chip's answers many times sooner."""
    from pitlight_tools.games.native import compiled_copy

    opponent: Thinker = compiled_copy(games.module(game.name, "opponent")).Opponent(game)
    return opponent


def computer(game: Game, level: int, compiled: bool = False) -> Player:
    opponent = compiled_opponent(game) if compiled else games.load_opponent(game)

    def move(state: State, rng: random.Random) -> State:
        for step in conclude(opponent.move(state, level, Chance(rng.getrandbits(30)))):
            state = game.play(state, step)
        return state

    return move


def play_out(game: Game, position: State, players: Sequence[Player], rng: random.Random) -> State:
    """The final position. `players` are in the order of game.playing; nobody makes a choice."""
    by_seat = dict(zip(game.playing(position), players, strict=True))
    while game.mover(position) != NOBODY:
        if game.dice:
            position = game.roll(position, tuple(rng.randint(1, 6) for _ in range(game.dice)))
        position = by_seat[game.mover(position)](position, rng)
    return position


def match(
    game: Game,
    what: str,
    pair: tuple[Player, Player],
    rounds: int,
    seed: int,
    at_least: float | None = None,
    opening: Callable[[random.Random], State] | None = None,
) -> Figure:
    """The first player's score. A round is one opening from both seats; a draw scores half."""
    rng = random.Random(seed)
    points = 0.0
    for _ in range(rounds):
        start = opening(rng) if opening else game.start(2, 0)
        for index, seat in enumerate(game.playing(start)):
            winner = game.winner(play_out(game, start, pair[::-1] if index else pair, rng))
            points += 0.5 if winner == NOBODY else winner == seat
    played = 2 * rounds
    interval = percent_interval(points, played)
    method = f"simulated, {played} games"
    return Figure(game.name, what, 100 * points / played, "%", method, interval, at_least)


def ladder(
    game: Game,
    rounds: int,
    seed: int,
    opening: Callable[[random.Random], State] | None = None,
    compiled: bool = False,
) -> list[Figure]:
    """Each level against the one below it."""
    players = {level: computer(game, level, compiled) for level in range(1, TOP_LEVEL + 1)}
    return [
        match(
            game,
            f"level {level} against level {level - 1}",
            (players[level], players[level - 1]),
            rounds,
            seed + level,
            at_least=50,
            opening=opening,
        )
        for level in range(2, TOP_LEVEL + 1)
    ]
