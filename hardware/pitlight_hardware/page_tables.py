"""Fills the tables of a Markdown page: each stands under a line `<!-- table: NAME -->`."""

import re
from collections.abc import Callable, Iterator, Mapping

Rows = Iterator[tuple[object, ...]]  # The first row is the heading.


def filled(page: str, tables: Mapping[str, Callable[[], Rows]]) -> str:
    def table(marker: re.Match[str]) -> str:
        heading, *rows = tables[marker[2]]()
        lines = (heading, ("---",) * len(heading), *rows)
        return marker[1] + "".join(f"| {' | '.join(map(str, line))} |\n" for line in lines)

    return re.sub(r"(<!-- table: (\w+) -->\n\n)(?:\|.*\n)*", table, page)
