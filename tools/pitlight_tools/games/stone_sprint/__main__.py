"""Solves the game, and writes its table in place."""

from pathlib import Path

from rich.console import Console

from pitlight.games.stone_sprint import table
from pitlight_tools.games.stone_sprint.packing import pack
from pitlight_tools.games.stone_sprint.solution import solve

console = Console()
with console.status("Solving Stone Sprint") as status:
    solution = solve()
    status.update("Packing the solution")
    size = Path(table.PATH).write_bytes(pack(solution))
console.print(f"Wrote {size:,} bytes to {table.PATH}", markup=False)
