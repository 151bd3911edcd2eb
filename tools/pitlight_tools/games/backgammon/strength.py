"""Backgammon's opponent against GNU Backgammon at 0-ply, and each level against the one below."""

from pitlight import games
from pitlight.games.opponent import TOP_LEVEL
from pitlight_tools.bench.figures import Figure
from pitlight_tools.games import matches
from pitlight_tools.games.backgammon import gnubg

HARD_POSITIONS: tuple[tuple[dict[str, str], str, tuple[int, ...]], ...] = (
    ({}, "hEhEpJBSSkqlAA", (1, 1)),  # 15 lone checkers and 2,225 results
    ({}, "CAoKqkAVVVSpAA", (2, 2)),
    ({}, "hEhEpJBSSkqlAA", (2, 1)),  # the most steps, each with a look ahead
    ({"match": "11", "cube": "yes"}, "qGuVASSoa5UBJA", (2, 1)),  # many close plays and replies
    ({}, "VbuqAgBVu6oCAA", (1, 1)),  # a race
)

_GNUBG_ROUNDS = 1500
_LADDER_ROUNDS = 600


def measure(seed: int, effort: float) -> list[Figure]:
    game = games.load("backgammon")
    with gnubg.running() as peer:
        against_gnubg = matches.match(
            game,
            f"level {TOP_LEVEL} against GNU Backgammon at 0-ply, cubeless",
            (matches.computer(game, TOP_LEVEL, compiled=True), peer.player(game)),
            max(1, round(effort * _GNUBG_ROUNDS)),
            seed,
            at_least=40,
        )
    rounds = max(1, round(effort * _LADDER_ROUNDS))
    return [against_gnubg, *matches.ladder(game, rounds, seed, compiled=True)]
