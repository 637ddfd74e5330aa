"""The DuckDB file: opening it safely, its settings, and transactions."""

import re
import uuid
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import Any

import duckdb

from kotodb.errors import KotodbError
from kotodb.quoting import literal
from kotodb.resources import Resources
from kotodb.stopping import open_connections

FORMAT_VERSION = 2
# DuckDB 2's default storage does not open in 1.x, which BI drivers bundle.
STORAGE_VERSION = "v1.0.0"
CATALOG = "corpus"
_LEAST_MEMORY = 500_000_000

Parameters = Mapping[str, Any] | Sequence[Any] | None


@contextmanager
def plain_errors() -> Iterator[None]:
    """Turns DuckDB's errors into one line."""
    try:
        yield
    except duckdb.InterruptException:
        raise KeyboardInterrupt from None
    except duckdb.OutOfMemoryException as error:
        raise KotodbError(f"{str(error).splitlines()[0]}; allow more with --memory") from error
    except duckdb.Error as error:
        raise KotodbError(" ".join(re.split(r"\n+LINE \d+:", str(error))[0].split())) from error
    except RuntimeError as error:
        if isinstance(error.__cause__, KeyboardInterrupt) or str(error) == "Query interrupted":
            raise KeyboardInterrupt from None
        raise


class _Loan:
    """DuckDB holds on to whatever a transaction has scanned until it ends: in a load, the whole corpus."""

    def __init__(self, table: Any) -> None:
        self.table = table
        self.schema = table.schema

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        return self.table.__arrow_c_stream__(requested_schema)


class Store:
    """A connection with the file attached read-only, or for writing while a transaction lasts.

    Attaching, unlike connecting, never takes the path for a CSV file or a remote database, and lets
    temporary tables outlive a change of mode.
    """

    def __init__(self, path: str | Path, jobs: int | None = None, memory: str | None = None) -> None:
        self.name = str(path)
        self.path = Path(path).expanduser().resolve()
        self.connection = duckdb.connect(config={"python_enable_replacements": False})
        open_connections.add(self.connection)
        self.resources = Resources.choose(self.connection, jobs, memory)
        self.execute("set enable_progress_bar = false")
        # Compress rows as they arrive, rather than all at the commit, when the other cores are idle.
        self.execute("set write_buffer_row_group_count = 1")
        self.execute(f"set threads = {self.resources.jobs}")
        self._set_memory(self.resources.memory)
        # Its own folder: two readers spilling into one would overwrite each other's files.
        self.execute(f"set temp_directory = {literal(f'{self.path}.{uuid.uuid4().hex[:8]}.tmp')}")
        self._attached = False
        self.in_transaction = False

    def execute(self, sql: str, parameters: Parameters = None) -> duckdb.DuckDBPyConnection:
        with plain_errors():
            return self.connection.execute(sql, parameters)

    def rows(self, sql: str, parameters: Parameters = None) -> list[tuple[Any, ...]]:
        with plain_errors():
            return self.connection.execute(sql, parameters).fetchall()

    def value(self, sql: str, parameters: Parameters = None) -> Any:
        """The first column of the first row, or None."""
        rows = self.rows(sql, parameters)
        return rows[0][0] if rows else None

    def arrow(self, sql: str, parameters: Parameters = None) -> Any:
        with plain_errors():
            rows = self.connection.sql(sql, params=parameters)
            if rows is None:  # a statement such as CREATE VIEW
                rows = self.connection.sql("select true as success")
            return rows.to_arrow_table()

    def columns(self, relation: str) -> list[str]:
        return [column[0] for column in self.execute(f"select * from {relation} limit 0").description]

    @contextmanager
    def exposing(self, **tables: Any) -> Iterator[None]:
        """Lets SQL read Arrow tables under these names."""
        for name, table in tables.items():
            self.connection.register(name, table)
        yield
        # Not after an error, which has aborted the transaction: a rollback drops them.
        for name in tables:
            self.connection.unregister(name)

    @contextmanager
    def using(self, option: str, value: object) -> Iterator[None]:
        """Changes one of DuckDB's options for a while."""
        before = self.value("select current_setting(?)", [option])
        self.execute(f"set {option} = {literal(value)}")
        try:
            yield
        finally:
            with suppress(KotodbError):  # an aborted transaction refuses even this
                self.execute(f"set {option} = {literal(before)}")

    @contextmanager
    def making_room(self) -> Iterator[None]:
        """For work on large arrays, which cannot spill: DuckDB gives up most of its memory meanwhile.

        BLAS gets one thread: the work shares itself out, and a model must not depend on the cores.
        """
        from threadpoolctl import threadpool_limits

        memory = self.resources.memory
        with self._allowing(max(memory // 4, min(memory, _LEAST_MEMORY))), threadpool_limits(1, "blas"):
            yield

    def with_most_memory(self) -> AbstractContextManager[None]:
        return self._allowing(self.resources.most_memory)

    def insert(self, table: str, rows: Any) -> None:
        """Appends an Arrow table, matching columns by name."""
        loan = _Loan(rows)
        with self.exposing(_inserted=loan):
            self.execute(f"insert into {table} by name select * from _inserted")
        loan.table = None

    def setting(self, name: str) -> str | None:
        return self.value("select value from _settings where name = ?", [name])

    def set_setting(self, name: str, value: object) -> None:
        self.execute("delete from _settings where name = ?", [name])
        if value is not None:
            self.execute("insert into _settings values (?, ?)", [name, str(value)])

    def open_for_reading(self) -> bool:
        """Whether the file holds a corpus. Refuses, untouched, a file that is not kotodb's to use."""
        if self.path.is_dir():
            raise KotodbError(f"{self.name} is a folder; the first argument is the database file")
        if not self.path.exists() or self.path.stat().st_size == 0:
            return False
        self._attach("read_only")
        try:
            return self.holds_corpus()
        except KotodbError:
            self._detach()
            raise

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Everything or nothing; a file that it would have created is not left behind."""
        if self.path.exists() and self.path.stat().st_size == 0:
            self.path.unlink()  # DuckDB refuses the empty file that `touch` or `mkstemp` leaves
        is_new = not self.path.exists()
        self._attach(f"storage_version {literal(STORAGE_VERSION)}" if is_new else "read_write")
        is_new = is_new and not self.holds_corpus()  # another process may have made it meanwhile
        try:
            self.execute("begin")
            self.in_transaction = True
            yield
            self.execute("commit")
        except BaseException:
            with suppress(duckdb.Error):  # a failed commit has rolled back already
                self.connection.rollback()
            with suppress(KotodbError):
                self._detach()
            if is_new:
                self.path.unlink(missing_ok=True)
                Path(f"{self.path}.wal").unlink(missing_ok=True)
            raise
        finally:
            self.in_transaction = False
            # The work is committed or undone. If another writer got in first, the next query says so.
            with suppress(KotodbError):
                self.open_for_reading()

    def close(self) -> None:
        open_connections.discard(self.connection)
        self.connection.close()

    def holds_corpus(self) -> bool:
        relations = self.rows(
            "select table_name from duckdb_tables() where database_name = $1 "
            "union all select view_name from duckdb_views() where database_name = $1",
            [CATALOG],
        )
        if not relations:
            return False  # what a first load leaves when it is killed
        ours = {("_settings",), ("_tokens",)} <= set(relations) and self.columns("_settings") == [
            "name",
            "value",
        ]
        version = self.setting("format_version") if ours else None
        if version is None:
            raise KotodbError(f"{self.name} is a DuckDB file, but not a kotodb corpus; it was left untouched")
        if not version.isdecimal() or int(version) > FORMAT_VERSION:
            raise KotodbError(
                f"{self.name} has format version {version}, newer than this kotodb's {FORMAT_VERSION}; "
                "upgrade kotodb to open it"
            )
        return True

    @contextmanager
    def _allowing(self, memory: int) -> Iterator[None]:
        before = self._memory  # DuckDB reports its limit rounded
        self._set_memory(memory)
        try:
            yield
        finally:
            with suppress(KotodbError):
                self._set_memory(before)

    def _set_memory(self, memory: int) -> None:
        self.execute(f"set memory_limit = '{memory}B'")
        self._memory = memory

    def _attach(self, options: str) -> None:
        self._detach()
        try:
            self.connection.execute(f"attach {literal(self.path)} as {CATALOG} (type duckdb, {options})")
        except duckdb.Error as error:
            raise KotodbError(self._why_not_opened(str(error))) from error
        self._attached = True
        self.execute(f"use {CATALOG}")

    def _detach(self) -> None:
        if self._attached:
            self._attached = False
            self.execute(f"use memory; detach {CATALOG}")

    def _why_not_opened(self, message: str) -> str:
        advice = "close it or wait for it to finish; give dashboards a copy made by `kotodb export`"
        if holder := re.search(r"(?:lock is held in|already open in)\s+(.*?\(PID \d+\))", message, re.DOTALL):
            return f"{self.name} is locked by {holder[1]}: {advice}"
        if "Could not set lock" in message:
            return f"{self.name} is locked by another program: {advice}"
        if "Unique file handle conflict" in message:
            return f"{self.name} is locked by another connection in this program: close that first"
        if "not a valid DuckDB database" in message:
            return f"{self.name} is not a kotodb database; the first argument is the database file"
        return f"cannot open {self.name}: {message.splitlines()[0]}"
