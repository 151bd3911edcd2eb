"""Builds Mancala's tables: `python -m pitlight_tools.games.mancala`."""
