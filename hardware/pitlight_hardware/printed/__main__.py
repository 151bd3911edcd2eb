"""`python -m pitlight_hardware.printed` rebuilds hardware/printed and the build guide's figures."""

import sys
from pathlib import Path

from rich.console import Console

from pitlight_hardware.printed import case, guide, pictures, pieces
from pitlight_host.whole_files import write_whole

_CHECKOUT = Path(__file__).parents[3]
STL_FOLDER = _CHECKOUT / "hardware" / "printed"
GUIDE = _CHECKOUT / "docs" / "build.md"
PICTURES = _CHECKOUT / "docs" / "pictures"


def main() -> None:
    if not GUIDE.exists():
        sys.exit("error: run this in a checkout of Pitlight, since it rewrites files there")
    console = Console()
    with console.status("Meshing the case and the pieces") as status:
        files = {STL_FOLDER / p.file_name: p.stl() for p in (*case.parts(), *pieces.parts())}
        for name, painter in pictures.painters().items():
            status.update(f"Drawing {name}")
            files[PICTURES / name] = pictures.png(painter())
        status.update("Working out the guide's tables")
        files[GUIDE] = guide.with_current_tables(GUIDE.read_text()).encode()
    STL_FOLDER.mkdir(exist_ok=True)
    for old in {*STL_FOLDER.glob("*.stl"), *PICTURES.glob("build-*.png")} - set(files):
        old.unlink()
    for path, content in files.items():
        write_whole(path, content)
    console.print(f"printed parts: see {STL_FOLDER} and {GUIDE}")


if __name__ == "__main__":
    main()
