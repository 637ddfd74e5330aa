"""Makes Ctrl-C and SIGTERM end a command promptly, through the code that clears its temporary files."""

import signal
from typing import TYPE_CHECKING
from weakref import WeakSet

if TYPE_CHECKING:
    import duckdb

open_connections: "WeakSet[duckdb.DuckDBPyConnection]" = WeakSet()


def stop_on_signals() -> None:
    for number in (signal.SIGINT, signal.SIGTERM):
        if signal.getsignal(number) != signal.SIG_IGN:  # as a shell sets Ctrl-C for a background job
            signal.signal(number, _stop)


def _stop(*_: object) -> None:
    # `timeout` sends it twice, and the second would cut the clearing short.
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    # On an exception alone, DuckDB waits for its other threads to finish what they are reading.
    for connection in list(open_connections):
        connection.interrupt()
    raise KeyboardInterrupt
