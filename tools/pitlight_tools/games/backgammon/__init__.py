"""Trains Backgammon's networks: `python -m pitlight_tools.games.backgammon`."""
