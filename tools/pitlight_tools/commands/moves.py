"""`pitlight moves`: one line for each different position that can follow."""

import argparse
from collections.abc import Iterator

from pitlight.games.game import State
from pitlight_host.results import results
from pitlight_tools import questions

add_arguments = questions.add_arguments


def run(arguments: argparse.Namespace) -> None:
    game = questions.load_game(arguments)

    def answer(state: State) -> Iterator[str]:
        for result, steps in results(game, state).items():
            yield questions.line(game, state, steps, result)

    questions.ask(game, arguments, answer)
