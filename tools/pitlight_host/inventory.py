"""The pieces of a state, by place and colour."""

from collections import Counter

from pitlight.games.game import Game, State

# How many pieces of a colour a place holds: {(place, colour): count}.
Inventory = Counter[tuple[int, int]]


def inventory(game: Game, state: State, counts: bytearray | None = None) -> Inventory:
    """The pieces of a state, or of one of the stages (`counts`) that follow it."""
    found = Inventory()
    for index, count in enumerate(game.arrange(state) if counts is None else counts):
        if count:
            place, pole = divmod(index, 2)
            *first, last = game.colours(state, place, pole)[:count]
            found.update((place, colour) for colour in first)
            found[place, last] += count - len(first)
    return found
