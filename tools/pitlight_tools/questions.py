"""What `pitlight moves` and `pitlight best` share: reading questions and listing results."""

import argparse
import io
import sys
from collections.abc import Callable, Iterable, Iterator

from pitlight import games
from pitlight.errors import InputError
from pitlight.games.game import NOBODY, Game, State
from pitlight.notation import roll_text
from pitlight.parsing import parse_pairs, parse_roll

LONGEST_LINE = 10_000

# An answer turns an unfinished state, with its dice rolled, into the lines to print.
Answer = Callable[[State], Iterable[str]]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", metavar="GAME", help=", ".join(games.names()))
    parser.add_argument("--position", metavar="TEXT", help="default: the start of the game")
    parser.add_argument("--players", metavar="N", help="whose start that is (default 2)")
    parser.add_argument("--roll", metavar="3,4", help="the dice, in a game that has them")
    parser.add_argument(
        "--rule", action="append", default=[], metavar="KEY=VALUE", help="may be repeated"
    )
    parser.add_argument(
        "--batch",
        action="store_true",
        help="read one question a line from standard input (the position, then a tab and the "
        "roll if the game has dice), and end each answer with an empty line",
    )


def load_game(arguments: argparse.Namespace) -> Game:
    return games.load(arguments.game, parse_pairs(arguments.rule))


def read_number(what: str, typed: str, allowed: Iterable[int]) -> int:
    words = [str(number) for number in allowed]
    if typed.strip() not in words:
        raise InputError(f"{what} cannot be {typed[:40]!r}: choose from {', '.join(words)}")
    return int(typed)


def line(game: Game, state: State, steps: tuple[int, ...], result: str) -> str:
    return f"{game.describe(state, steps)}\t{result}\n"


def _reply(game: Game, answer: Answer, position: str, roll: str) -> str:
    state = game.parse(position.strip())
    if roll.strip() and not game.dice:
        raise InputError(f"{game.name} has no dice, so it takes no roll such as {roll[:40]!r}")
    dice = parse_roll(roll.strip(), game.dice) if roll.strip() else ()
    if game.mover(state) == NOBODY:
        return ""
    if len(dice) != game.dice:
        example = roll_text((3, 4)[: game.dice])
        raise InputError(f"the roll is missing: {game.name} needs one, such as {example}")
    return "".join(answer(game.roll(state, dice) if dice else state))


def _typed_lines() -> Iterator[str]:
    stream = io.TextIOWrapper(sys.stdin.buffer, encoding="utf-8-sig", errors="replace")
    return iter(lambda: stream.readline(LONGEST_LINE + 1), "")


def _converse(game: Game, answer: Answer) -> None:
    for number, typed in enumerate(_typed_lines(), 1):
        if len(typed.rstrip("\n")) > LONGEST_LINE:
            raise InputError(f"line {number}: longer than {LONGEST_LINE} characters")
        position, _, roll = typed.strip().partition("\t")
        if not position:
            continue
        try:
            reply = _reply(game, answer, position, roll)
        except InputError as error:
            raise InputError(f"line {number}: {error}") from None
        sys.stdout.write(reply + "\n")
        sys.stdout.flush()


def ask(game: Game, arguments: argparse.Namespace, answer: Answer) -> None:
    """Print the answer to the command line's question, or to each one of a batch."""
    position, players, roll = arguments.position, arguments.players, arguments.roll
    if arguments.batch:
        if (position, players, roll) != (None, None, None):
            raise InputError(
                "--batch reads questions from standard input: "
                "leave out --position, --players and --roll"
            )
        _converse(game, answer)
        return
    if position is None:
        count = 2 if players is None else read_number("--players", players, game.player_counts)
        # Through the text, so that an opening with rules of its own becomes an ordinary position.
        position = game.text(game.start(count, 0))
    elif players is not None:
        raise InputError("a position says who plays: leave out --players")
    sys.stdout.write(_reply(game, answer, position, roll or ""))
