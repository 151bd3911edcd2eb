"""`python -m pitlight_hardware.boards` rebuilds hardware/fab and the tables in the docs."""

import shutil
import sys
from pathlib import Path

from rich.console import Console

from pitlight_hardware.boards.build import LAYOUTS, RuleError, board_files, route
from pitlight_hardware.boards.kicad import KICAD_PYTHON
from pitlight_hardware.boards.router import RoutingError
from pitlight_hardware.circuits.tables import with_current_tables
from pitlight_host.whole_files import write_whole

_CHECKOUT = Path(__file__).parents[3]
FAB = _CHECKOUT / "hardware" / "fab"
PAGE = _CHECKOUT / "docs" / "electronics.md"


def main() -> None:
    if not PAGE.exists():
        sys.exit("error: run this in a checkout of Pitlight, since it rewrites files there")
    if not (shutil.which("pcbnew") and Path(KICAD_PYTHON).exists()):
        sys.exit("error: this needs KiCad 6: apt-get install kicad kicad-footprints")
    console = Console()
    write_whole(PAGE, with_current_tables(PAGE.read_text()).encode())
    for name, layout in LAYOUTS.items():
        try:
            with console.status(f"Routing, checking and plotting the {name}"):
                files = board_files(route(layout()))
        except (RoutingError, RuleError) as error:
            sys.exit(f"error: {error}")
        (FAB / name).mkdir(parents=True, exist_ok=True)
        for file_name, content in files.items():
            write_whole(FAB / name / file_name, content)
        console.print(f"{name}: no rule broken, nothing unconnected; see {FAB / name}")


if __name__ == "__main__":
    main()
