"""Judges a move as the board's coach would, and finds a better one. It yields, as thinkers do."""

from collections.abc import Generator
from functools import reduce
from typing import NamedTuple

from pitlight.chance import Chance
from pitlight.games.game import ROLL, Game
from pitlight.games.opponent import FAIR, GOOD, TOP_LEVEL, Thinker
from pitlight.play.session import RESIGN
from pitlight_host.records.record import Entry, rolled, steps_of
from pitlight_host.results import endings


class Mistake(NamedTuple):
    grade: int  # FAIR or POOR
    better: Entry


def _judge_move(
    game: Game, thinker: Thinker, entry: Entry
) -> Generator[None, None, Mistake | None]:
    steps, state = steps_of(game, entry), rolled(game, entry.before, entry.roll)
    if not steps or len(endings(game, state)) == 1:
        return None
    best = yield from thinker.move(state, TOP_LEVEL, Chance(0))
    better = entry._replace(move=game.describe(state, best), after=reduce(game.play, best, state))
    if better.after == entry.after:
        return None
    grade = GOOD
    for step in steps:
        grade = max(grade, (yield from thinker.grades(state))[step])
        state = game.play(state, step)
    return None if grade == GOOD else Mistake(grade, better)


def _judge_choice(
    game: Game, thinker: Thinker, entry: Entry
) -> Generator[None, None, Mistake | None]:
    """Thinkers do not grade choices, so one that differs from theirs counts as FAIR."""
    if not game.choices(entry.before):
        return None
    word = yield from thinker.choice(entry.before, TOP_LEVEL)
    if word == (ROLL if entry.roll else entry.move):
        return None
    after = entry.before if word == ROLL else game.choose(entry.before, word)
    return Mistake(FAIR, entry._replace(roll=(), move=word, after=after))


def judge(game: Game, thinker: Thinker, entry: Entry) -> Generator[None, None, Mistake | None]:
    """A move gets the grade of its worst step. The top level's own move is never a mistake."""
    if entry.move == RESIGN:
        return None
    mistake = yield from _judge_move(game, thinker, entry)
    return mistake or (yield from _judge_choice(game, thinker, entry))
