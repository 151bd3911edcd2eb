"""Purple choices, against a model that moves one stone at a time and tries every choice."""

import itertools
import random

import pytest

from pitlight import games
from pitlight.games.game import AGAIN, CAPTURE, source, target
from pitlight.games.mancala.moves import purple_drops

OPTIONS = [
    {"purple": "yes", "stones": "6", "empty-capture": capture, "sweep": sweep}
    for capture in ("yes", "no")
    for sweep in ("yes", "no")
]


def crowded_position(game, rng):
    """Many empty bins and one pile, which holds a purple stone or both."""
    mover = rng.randrange(2)
    pieces = [0] * 28
    pile = 7 * mover + rng.randrange(6)
    for place in [*range(6), *range(7, 13)]:
        pieces[2 * place] = rng.choice((0, 0, 0, 1, 2))
    pieces[2 * pile] = rng.choice((rng.randrange(12), rng.randrange(44)))
    pieces[2 * (7 - 7 * mover + rng.randrange(6))] += 1
    pieces[2 * pile + 1] += 1
    pieces[2 * rng.choice((pile, rng.randrange(14))) + 1] += 1
    pieces[12] = rng.randint(0, 72 - sum(pieces))
    pieces[26] = 72 - sum(pieces)
    return game.parse(game.text(bytes([*pieces, mover])))


def by_hand(game, state, pit, drops):
    """Where purple stones fell, the next state, and the last place and flags of the move."""
    pieces, mover = list(game.arrange(state)), game.mover(state)
    store, place, flags, fell = 7 * mover + 6, pit, 0, []

    def held(place):
        return pieces[2 * place] + pieces[2 * place + 1]

    def gather(place, store):
        for pole in (0, 1):
            pieces[2 * store + pole] += pieces[2 * place + pole]
            pieces[2 * place + pole] = 0

    count = held(pit)
    pieces[2 * pit : 2 * pit + 2] = 0, 0
    for drop in range(1, count + 1):
        place = (place + 1) % 14
        if place == 19 - store:
            place = (place + 1) % 14
        pieces[2 * place + (drop in drops)] += 1
        fell += [place] * (drop in drops)
        lands_alone = store - 6 <= place < store and held(place) == 1
        allowed = game.rules["empty-capture"] == "yes" or held(12 - place)
        if (drop in drops or drop == count) and lands_alone and allowed:
            gather(place, store)
            gather(12 - place, store)
            flags = CAPTURE
    if not all(any(held(first + n) for n in range(6)) for first in (0, 7)):
        mover = 2
        for n in range(6 if game.rules["sweep"] == "yes" else 0):
            gather(n, 6)
            gather(7 + n, 13)
    elif place == store:
        flags |= AGAIN
    else:
        mover = 1 - mover
    return tuple(sorted(fell)), bytes([*pieces, mover]), place, flags


@pytest.mark.parametrize("rules", OPTIONS)
@pytest.mark.parametrize("positions", [25, pytest.param(1000, marks=pytest.mark.slow)])
def test_steps_are_exactly_the_choices_that_differ(rules, positions):
    game, rng = games.load("mancala", rules), random.Random(positions)
    for _ in range(positions):
        state = crowded_position(game, rng)
        listed = []
        for step in game.steps(state):
            outcome = by_hand(game, state, source(step), purple_drops(step))
            assert outcome[1:] == (game.play(state, step), target(step), step & (CAPTURE | AGAIN))
            listed.append((source(step), outcome))
        pieces, first = game.arrange(state), 7 * game.mover(state)
        every = {
            (pit, by_hand(game, state, pit, drops))
            for pit in range(first, first + 6)
            if (count := pieces[2 * pit] + pieces[2 * pit + 1])
            for drops in itertools.combinations(range(1, count + 1), pieces[2 * pit + 1])
        }
        assert sorted(listed) == sorted(every), game.text(state)


def sensed(game, arrangement, tray_pole):
    """What the dimples hold when a full place's tray takes that pole first."""
    seen = bytearray(arrangement)
    for place, capacity in enumerate(game.layout.capacity):
        for index in (2 * place + tray_pole, 2 * place + 1 - tray_pole):
            seen[index] -= min(seen[index], max(0, sum(seen[2 * place : 2 * place + 2]) - capacity))
    return seen


def hands(game, state, step):
    """Each arrangement on the way, as stones are lifted and dropped one by one."""
    pieces, pit = game.arrange(state), source(step)
    count = pieces[2 * pit] + pieces[2 * pit + 1]
    pieces[2 * pit : 2 * pit + 2] = 0, 0
    yield pieces
    places = [(pit + n) % 14 for n in range(1, 15) if (pit + n) % 14 != 13 - 7 * game.mover(state)]
    for drop in range(count):
        pieces[2 * places[drop % 13] + (drop + 1 in purple_drops(step))] += 1
        yield pieces
    for goal in [*game.stages(state, step), game.arrange(game.play(state, step))]:
        for change in (-1, 1):
            for index in range(28):
                while (goal[index] - pieces[index]) * change > 0:
                    pieces[index] += change
                    yield pieces


def within_reach(game, state, step, seen):
    ends = [game.arrange(state), *game.stages(state, step), game.arrange(game.play(state, step))]
    for index, count in enumerate(seen):
        place, counts = index // 2, [end[index] for end in ends]
        full = seen[2 * place] + seen[2 * place + 1] == game.layout.capacity[place]
        if not (0 if full or place == source(step) else min(counts)) <= count <= max(counts):
            return False
    return True


@pytest.mark.parametrize("rules", OPTIONS)
@pytest.mark.parametrize("positions", [10, pytest.param(150, marks=pytest.mark.slow)])
def test_a_handful_of_likely_steps_follows_the_hand_and_ends_on_its_move(rules, positions):
    game, rng = games.load("mancala", rules), random.Random(positions)
    for _ in range(positions):
        state = crowded_position(game, rng)
        played = rng.choice([step for step in game.steps(state) if purple_drops(step)])
        steps = [step for step in game.steps(state) if source(step) == source(played)]
        tray_pole = rng.randrange(2)
        story = game.text(state), game.describe(state, [played])
        for pieces in hands(game, state, played):
            seen = sensed(game, pieces, tray_pole)
            likely = game.likely(state, steps, seen)
            assert 1 <= len(likely) <= 8
            if within_reach(game, state, played, seen):
                assert any(within_reach(game, state, step, seen) for step in likely), story
        assert game.play(state, played) in [game.play(state, step) for step in likely], story


def test_the_plainest_choice_comes_first():
    game = games.load("mancala", {"purple": "yes"})
    state = game.parse("4,4,4,4,4p,0/4/4,4,4,4,4,4p/0 A")
    steps = [step for step in game.steps(state) if source(step) == 4]
    likely = game.likely(state, steps, next(hands(game, state, steps[0])))
    assert [game.describe(state, [step]) for step in likely] == ["5p2"]
