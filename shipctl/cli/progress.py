"""A progress bar on stderr, where there is a terminal to show it."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def progress_bar(fights: int) -> Iterator[Callable[[int], None]]:
    """Yields the function to tell how many more fights have been played."""
    if not sys.stderr.isatty():
        yield lambda played: None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as progress:
        task = progress.add_task("Fighting", total=fights)
        yield lambda played: progress.advance(task, played)
