"""Cover 21 has no choices, so there is no strength to rank: only the edge of rolling first."""

import random

from pitlight import games
from pitlight.games.opponent import TOP_LEVEL
from pitlight_tools.bench.figures import Figure, percent_interval
from pitlight_tools.games.matches import computer, play_out

HARD_POSITIONS: tuple[tuple[dict[str, str], str, tuple[int, ...]], ...] = (
    ({}, "..................... B", (1, 1)),
    ({}, "BRBRBRBRBRBRBRBRBRBR. B", (6, 6)),
    ({}, "BRBRBRBRBRBRBRBRBR... R", (5, 6)),
)


def measure(seed: int, effort: float) -> list[Figure]:
    game = games.load("cover-21")
    rng = random.Random(seed)
    players = [computer(game, TOP_LEVEL)] * 2
    played = max(1, round(5000 * effort))
    wins = sum(
        game.winner(play_out(game, game.start(2, 0), players, rng)) == 0 for _ in range(played)
    )
    method, interval = f"simulated, {played} games", percent_interval(wins, played)
    return [Figure(game.name, "games won by Black", 100 * wins / played, "%", method, interval)]
