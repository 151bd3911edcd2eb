"""Positions a second on the emulated chip: the top level's search beside easyAI's Negamax."""

import importlib
import inspect
from collections.abc import Callable

from pitlight_tools.bench.figures import Figure
from pitlight_tools.games.mancala import peer as easy_ai_game

RunOnChip = Callable[[str, dict[str, str]], str]

# Ours is timed whole, with its pauses and passes, but without the book.
_RACE = """
import gc, time
from negamax import Negamax
from peer import PeerGame
from pitlight import games
from pitlight.games.mancala.opponent import LEVELS
from pitlight.games.mancala.searcher import Searcher
from pitlight.games.opponent import conclude

game = games.load("mancala")
searcher = Searcher(game)
for text in TEXTS:
    state = game.parse(text)
    steps, peer = game.steps(state), PeerGame(list(game.arrange(state))[::2], game.mover(state))
    PeerGame.positions = 0
    gc.collect()
    start = time.ticks_us()
    conclude(searcher.values(state, steps, LEVELS[-1][0]))
    middle = time.ticks_us()
    Negamax(DEPTH)(peer)
    end = time.ticks_us()
    print(searcher.positions(), time.ticks_diff(middle, start), end=" ")
    print(PeerGame.positions, time.ticks_diff(end, middle))
"""


def race(texts: list[str], peer_depth: int, run_on_chip: RunOnChip) -> list[Figure]:
    files = {
        "negamax.py": inspect.getsource(importlib.import_module("easyAI.AI.Negamax")),
        "pickle.py": "",  # Negamax imports it and never uses it
        "peer.py": inspect.getsource(easy_ai_game),
    }
    printed = run_on_chip(f"TEXTS, DEPTH = {texts!r}, {peer_depth}{_RACE}", files)
    rows = [map(int, line.split()) for line in printed.splitlines()]
    positions, time_us, peer_positions, peer_time_us = map(sum, zip(*rows, strict=True))
    ours, peer = 1e6 * positions / time_us, 1e6 * peer_positions / peer_time_us
    method = f"emulated, scanning off, {len(texts)} positions after random openings"
    return [
        Figure("mancala", "level 5 search", ours, "positions/s", method),
        Figure("mancala", "easyAI's Negamax", peer, "positions/s", method),
        Figure("mancala", "search speed over easyAI's", ours / peer, "times", method, at_least=25),
    ]
