"""Solves Stone Sprint and writes chances.bin: python -m pitlight_tools.games.stone_sprint"""
