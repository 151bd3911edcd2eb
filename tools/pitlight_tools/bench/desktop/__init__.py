"""The command line and the page, by the clock of the computer that runs this.

commands   each command that needs no board, on small and large inputs
flashing   `pitlight flash`, against the emulated chip
page       the first picture, and the lights' answer to a pointer
inputs     saved games for them to work on
running    starts `pitlight` as its users do
"""

import tempfile
from pathlib import Path

from pitlight_tools.bench.desktop import commands, flashing, page
from pitlight_tools.bench.figures import Figure


def measure(seed: int, effort: float) -> list[Figure]:
    with tempfile.TemporaryDirectory() as name:
        return [
            *commands.figures(Path(name), seed, effort),
            *page.figures(Path(name), seed, effort),
            *flashing.figures(),
        ]
