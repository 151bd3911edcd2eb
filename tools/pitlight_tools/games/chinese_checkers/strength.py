"""Chinese Checkers: the computer against a greedy player and itself, and whether games finish."""

import random
from itertools import product

from pitlight import games
from pitlight.games.chinese_checkers import star
from pitlight.games.game import DONE, NOBODY, Game, State, source, target
from pitlight.games.opponent import TOP_LEVEL
from pitlight_tools.bench.figures import Figure, percent_interval
from pitlight_tools.games.matches import Player, computer, ladder, match, play_out

# The most moves met in loose play by two and by six, then marbles placed for long chains.
_MANY_MOVES = (
    ".........1......4..4........4.11........14.......4.4.4.....11.1.."
    ".....1........1.........4.1............4............4... 1",
    "..321.12.4.3..4..1..55.66.4.45.551..2.2...4..54..345.122.364.6.3."
    "....5.313.25....6..3....61.5631..2.64.3..6....22.6...411 6",
    "...............14..........1.........4..14......11...1......4.4.."
    ".....1..1.....4..14.....4..4..1........4................ 1",
)
HARD_POSITIONS: tuple[tuple[dict[str, str], str, tuple[int, ...]], ...] = tuple(
    ({}, text, ()) for text in _MANY_MOVES
)


def greedy(game: Game) -> Player:
    """Plays the move that gains most ground, drawing lots among equals."""

    def move(state: State, rng: random.Random) -> State:
        to_go = star.TO_GO[star.HOLES * game.mover(state) :]

        def ground(step: int) -> tuple[int, float]:
            return 0 if step == DONE else to_go[source(step)] - to_go[target(step)], rng.random()

        return game.play(state, max(game.steps(state), key=ground))

    return move


def _finishing(game: Game, rounds: int, seed: int) -> Figure:
    rng = random.Random(seed)
    tables = list(product(game.player_counts, range(1, TOP_LEVEL + 1))) * rounds
    won = 0
    for players, level in tables:
        start = game.start(players, rng.randrange(players))
        won += (
            game.winner(
                play_out(game, start, [computer(game, level, compiled=True)] * players, rng)
            )
            != NOBODY
        )
    what = "games among computers that end in a win, 2-6 players, every level"
    method = f"simulated, {len(tables)} games"
    interval = percent_interval(won, len(tables))
    return Figure(game.name, what, 100 * won / len(tables), "%", method, interval, at_least=100)


def measure(seed: int, effort: float) -> list[Figure]:
    game = games.load("chinese-checkers")

    def opening(rng: random.Random) -> State:
        """Two random moves each, so that the top levels do not repeat one game."""
        position = game.start(2, 0)
        for _ in range(4):
            position = game.play(position, rng.choice(game.steps(position)))
        return position

    def rounds(full: int) -> int:
        return max(1, round(full * effort))

    what = "level 5 against the move that gains most ground"
    pair = (computer(game, TOP_LEVEL, compiled=True), greedy(game))
    return [
        match(game, what, pair, rounds(40), seed, at_least=95),
        *ladder(game, rounds(20), seed, opening, compiled=True),
        _finishing(game, rounds(1), seed),
    ]
