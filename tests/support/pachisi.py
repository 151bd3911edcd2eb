"""Random Pachisi positions, and the whole moves that the rules' steps add up to."""

from pitlight import games
from pitlight_host.results import walk

COLOURS_BY_PLAYERS = {2: "RG", 3: "RBG", 4: "RBGY"}


def square(colour, step):
    """None off the track. A token in its circle is at step -1."""
    return (17 * "RBGY".index(colour) + step) % 68 if 0 <= step <= 63 else None


def written(tokens, mover, doubles):
    colours = (
        f"{colour}:" + ",".join("-" if step < 0 else str(step) for step in sorted(steps))
        for colour, steps in tokens.items()
    )
    return f"{'/'.join(colours)} {mover} {doubles}"


def random_position(rng):
    """(tokens, mover, doubles), often bunched so that captures and blockades are common."""
    colours = COLOURS_BY_PLAYERS[rng.choice((2, 3, 4))]
    first, spread = rng.randrange(68), rng.choice((14, 30, 68))
    tokens, owners = {}, {}
    for colour in colours:
        steps = tokens[colour] = []
        while len(steps) < 4:
            on_track = (first + rng.randrange(spread) - square(colour, 0)) % 68
            kinds = (on_track, -1, rng.randint(58, 71), 71, steps[-1] if steps else 0)
            (step,) = rng.choices(kinds, (10, 3, 3, 1, 3))
            place = square(colour, step)
            free = place is None or owners.setdefault(place, colour) == colour
            if free and [*steps, step] != [71] * 4:
                steps.append(step)
    return tokens, rng.choice(colours), rng.choice((0, 0, 1, 2))


def endings(game, state):
    """Every position that the steps from a state lead to."""
    branches = list(walk(game, state))
    reached = {state, *(branch.after for branch in branches if not branch.ends_move)}
    assert reached == {branch.before for branch in branches}, "a dead end"
    return {branch.after for branch in branches if branch.ends_move}


def rolled(text, roll, **rules):
    game = games.load("pachisi", rules)
    return game, game.roll(game.parse(text), roll)


def results(text, roll, **rules):
    game, state = rolled(text, roll, **rules)
    return set(map(game.text, endings(game, state)))


def after(game, state, move):
    """The state after the steps of a move such as `3x7 +7-17`, without ending it."""
    for word in move.split():
        step = next(step for step in game.steps(state) if game.describe(state, [step]) == word)
        state = game.play(state, step)
    return state
