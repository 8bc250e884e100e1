"""A progress bar on stderr, where there is a terminal to show it."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

Teller = Callable[[int], None]


@contextmanager
def progress_bar() -> Iterator[tuple[Teller, Teller]]:
    """Yields the functions to tell how many fights there will be, and how many more are played."""
    if not sys.stderr.isatty():
        yield lambda planned: None, lambda played: None
        return
    from rich import progress as rich
    from rich.console import Console

    with rich.Progress(
        rich.BarColumn(),
        rich.TaskProgressColumn(),
        "{task.completed:,} fights",
        rich.TimeRemainingColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
    ) as progress:
        task = progress.add_task("", total=None)
        yield (
            lambda planned: progress.update(task, total=planned),
            lambda played: progress.advance(task, played),
        )
