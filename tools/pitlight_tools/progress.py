"""Shows on a terminal that a long command is at work. Elsewhere it costs nothing, not even rich."""

import contextlib
import sys
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

Item = TypeVar("Item")
Advance = Callable[[int], None]


@contextlib.contextmanager
def shown(doing: str, total: int | None = None, wanted: bool = True) -> Iterator[Advance]:
    """Gives the function that counts more done. Without a total, only the time is shown."""
    if not (wanted and sys.stderr.isatty()):
        yield lambda done: None
        return
    from rich import progress
    from rich.console import Console

    share = () if total is None else (progress.BarColumn(), progress.TaskProgressColumn())
    with progress.Progress(
        progress.SpinnerColumn(),
        "{task.description}",
        *share,
        progress.TimeElapsedColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=sys.stdout.isatty(),
    ) as display:
        task = display.add_task(doing, total=total)
        yield lambda done: display.advance(task, done)


@contextlib.contextmanager
def counted(doing: str, items: Sequence[Item], wanted: bool = True) -> Iterator[Iterator[Item]]:
    """This is a context, so that the terminal is put back before any error is printed."""

    def each(advance: Advance) -> Iterator[Item]:
        for item in items:
            yield item
            advance(1)

    with shown(doing, len(items), wanted and bool(items)) as advance:
        yield each(advance)
