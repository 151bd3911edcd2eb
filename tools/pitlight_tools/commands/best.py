"""`pitlight best`: the computer's move, as the line that `pitlight moves` prints for it."""

import argparse
import zlib
from collections.abc import Iterator
from functools import reduce

from pitlight import games
from pitlight.chance import Chance
from pitlight.games.game import State
from pitlight.games.opponent import TOP_LEVEL, conclude
from pitlight_host.results import results
from pitlight_tools import questions


def add_arguments(parser: argparse.ArgumentParser) -> None:
    questions.add_arguments(parser)
    parser.add_argument(
        "--level", default=str(TOP_LEVEL), metavar="1-5", help="1 is the easiest (default 5)"
    )


def run(arguments: argparse.Namespace) -> None:
    game = questions.load_game(arguments)
    level = questions.read_number("--level", arguments.level, range(1, TOP_LEVEL + 1))
    opponent = games.load_opponent(game)

    def answer(state: State) -> Iterator[str]:
        # The question seeds the low levels' slips: it always gets the same answer, yet they vary.
        steps = conclude(opponent.move(state, level, Chance(zlib.crc32(state))))
        result = game.text(reduce(game.play, steps, state))
        yield questions.line(game, state, results(game, state)[result], result)

    questions.ask(game, arguments, answer)
