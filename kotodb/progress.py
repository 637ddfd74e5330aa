"""A progress bar on standard error."""

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import duckdb

_PATIENCE = 1.5

Advance = Callable[[int, int], None]
"""Takes the amount done and the total, which is 0 when unknown."""


@contextmanager
def progress_bar(label: str, wanted: bool) -> Iterator[Advance]:
    if not (wanted and sys.stderr.isatty()):
        yield lambda done, total: None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, refresh_per_second=4) as progress:
        task = progress.add_task(label, total=None)
        yield lambda done, total: progress.update(task, completed=done, total=total or None)


@contextmanager
def query_progress(connection: "duckdb.DuckDBPyConnection") -> Iterator[None]:
    """For the command line: a bar for the queries of this block, once they have taken a while."""
    if not sys.stderr.isatty():
        yield
        return
    connection.execute("set enable_progress_bar = true; set enable_progress_bar_print = false")
    done = threading.Event()

    def watch() -> None:
        if not done.wait(_PATIENCE):
            with progress_bar("Querying", wanted=True) as advance:
                while not done.wait(0.2):
                    percent = connection.query_progress()
                    advance(int(percent), 100 if percent > 0 else 0)

    watcher = threading.Thread(target=watch, daemon=True)
    watcher.start()
    try:
        yield
    finally:
        done.set()
        watcher.join()
