"""Games that have been played, and all else that a board stores, on the computer.

record     a game as its moves, and the steps that make up each one
saved      records from a board's game files
text       the plain text format
exports    the formats that a game adds, such as .mat
analysis   mistakes and better moves
stored     a board's files by name, and its settings
backup     the zip of those files
loading    opens a record or a backup by its path
"""
