"""Figures as rows of text, and the Markdown table that keeps the current ones."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from pitlight.errors import InputError
from pitlight_host.whole_files import write_whole
from pitlight_tools.bench.figures import Figure

MISSED = "MISSED"
HEADINGS = ("suite", "subject", "figure", "value", "95 % interval", "target", "method")
_MOST_BYTES = 1_000_000
_NEW_PAGE = "# Figures\n\n`pitlight bench --write FILE` measures these and rewrites the table.\n"


class Row(NamedTuple):
    suite: str
    subject: str
    what: str
    value: str
    interval: str
    target: str
    method: str


def _number(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 1000 else f"{value:.3g}".replace("1e+03", "1,000")


def to_row(suite: str, figure: Figure, seed: int) -> Row:
    bounds = (("at least", figure.at_least), ("at most", figure.at_most))
    target = ", ".join(f"{words} {_number(limit)}" for words, limit in bounds if limit is not None)
    return Row(
        suite,
        figure.subject,
        figure.what,
        f"{_number(figure.value)} {figure.unit}".strip(),
        " to ".join(map(_number, figure.interval or ())),
        f"{target}: {MISSED}" if figure.missed else target,
        f"{figure.method}; seed {seed}",
    )


def _line(cells: Iterable[str]) -> str:
    return "| " + " | ".join(" ".join(cell.split()).replace("|", "\\|") for cell in cells) + " |"


def _cells(line: str) -> tuple[str, ...]:
    cells = re.split(r"(?<!\\)\|", line.strip())[1:-1]
    return tuple(cell.strip().replace("\\|", "|") for cell in cells)


class FiguresFile:
    """A Markdown file with one table of figures. The text around the table is kept."""

    def __init__(self, path: Path) -> None:
        if not path.parent.is_dir():
            raise InputError(f"there is no folder {path.parent}")
        if path.exists() and path.stat().st_size > _MOST_BYTES:
            raise InputError(f"{path} is too big for a page of figures")
        try:
            text = path.read_text("utf-8-sig") if path.exists() else _NEW_PAGE
        except UnicodeDecodeError:
            raise InputError(f"{path} is not UTF-8 text") from None
        lines = text.splitlines()
        heads = [n for n, line in enumerate(lines) if _cells(line.lower()) == HEADINGS]
        if not heads:
            lines += ["", _line(HEADINGS), ""]
        start = heads[0] if heads else len(lines) - 2
        end = start + 2
        self._rows = []
        while end < len(lines) and lines[end].lstrip().startswith("|"):
            if len(cells := _cells(lines[end])) != len(HEADINGS):
                raise InputError(f"{path} line {end + 1}: a row has {len(HEADINGS)} columns")
            self._rows.append(Row(*cells))
            end += 1
        self._path, self._before, self._after = path, lines[:start], lines[end:]

    def update(self, rows: list[Row]) -> None:
        """These take the place of the rows of the same suite and subject."""
        measured = {row[:2] for row in rows}
        kept = [row for row in self._rows if row[:2] not in measured]
        self._rows = sorted(kept + rows, key=lambda row: row[:2])
        table = [_line(HEADINGS), "|---" * len(HEADINGS) + "|", *map(_line, self._rows)]
        write_whole(self._path, "\n".join([*self._before, *table, *self._after, ""]).encode())
