"""A progress bar on stderr, where there is a terminal to show it."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from shipctl.cli.console import is_terminal

OnCount = Callable[[int], None]


@contextmanager
def progress_bar() -> Iterator[tuple[OnCount, OnCount]]:
    """Yields the functions to tell how many fights there will be, and how many more are played."""
    if not is_terminal(sys.stderr):
        yield lambda planned: None, lambda played: None
        return
    import rich.progress
    from rich.console import Console

    with rich.progress.Progress(
        rich.progress.BarColumn(),
        rich.progress.TaskProgressColumn(),
        "{task.completed:,} fights",
        rich.progress.TimeRemainingColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
    ) as progress:
        task = progress.add_task("", total=None)
        yield (
            lambda planned: progress.update(task, total=planned),
            lambda played: progress.advance(task, played),
        )
