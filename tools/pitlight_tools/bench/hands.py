"""Whole games by a clumsy player, through the magnet model and the firmware."""

import random
from collections import Counter
from unittest import mock

from pitlight import games
from pitlight.lights import scene
from pitlight.sensing import classifier
from pitlight_sim.players.clumsy.follower import StuckError
from pitlight_sim.players.clumsy.player import ClumsyPlayer
from pitlight_sim.players.clumsy.referee import LostMoveError, UnmeantMoveError
from pitlight_sim.rigs.desktop import DesktopRig
from pitlight_sim.rigs.interface import Sensors
from pitlight_sim.simulation import Simulation
from pitlight_tools.bench.figures import Figure
from pitlight_tools.games.native import compiled

_GAMES = 1000
_FAILURES = {
    UnmeantMoveError: "clumsy games with a move that was not meant",
    LostMoveError: "clumsy games with a move that was lost",
    StuckError: "clumsy games that got stuck",
}


def _hurried_rig(sensors: Sensors) -> DesktopRig:
    """Half the board's scan rate, and longer strides through stillness, to save time."""
    return DesktopRig(sensors, scan_us=5_000, idle_stride_us=50_000)


def clumsy_table(name: str, seed: int, clumsiness: float = 1.0) -> ClumsyPlayer:
    """Ready to play, with options and the number of players drawn by lot, mostly the usual."""
    chance, game = random.Random(seed), games.load(name)
    unusual = chance.random() < 0.25
    rules = {key: chance.choice(values) for key, _, values in game.options if unusual}
    simulation = Simulation(_hurried_rig, seed)
    simulation.start(name, rules, chance.choice(game.player_counts) if unusual else None)
    return ClumsyPlayer(simulation, seed, clumsiness)


def measure(seed: int, effort: float, game: str) -> list[Figure]:
    count = max(1, round(_GAMES * effort))
    failed: dict[type[Exception], list[int]] = {kind: [] for kind in _FAILURES}
    mishaps: Counter[str] = Counter()
    # The same source, compiled: these three loops would otherwise take most of the time.
    with (
        mock.patch.object(classifier, "_outside", compiled(classifier._outside)),
        mock.patch.multiple(scene, _render=compiled(scene._render), limit=compiled(scene.limit)),
    ):
        for game_seed in range(seed * _GAMES, seed * _GAMES + count):
            player = clumsy_table(game, game_seed)
            try:
                player.play()
            except tuple(_FAILURES) as error:
                failed[type(error)].append(game_seed)
            mishaps += player.mishaps
    figures = []
    for kind, seeds in failed.items():
        method = f"simulated, {count} games with {mishaps.total()} mishaps"
        method += f"; seeds {', '.join(map(str, seeds[:5]))}" if seeds else ""
        figures.append(Figure(game, _FAILURES[kind], len(seeds), "", method, at_most=0))
    return figures
