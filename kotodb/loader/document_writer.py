"""Writes the documents' ids and metadata."""

from collections.abc import Sequence

import pyarrow as pa
import pyarrow.compute as pc

from kotodb.errors import KotodbError
from kotodb.loader.ledger import Entry
from kotodb.quoting import identifier
from kotodb.store import Store

MOST_COLUMNS = 2_000
_ROWS_AT_ONCE = 20_000


class DocumentWriter:
    """Metadata waits in a temporary table, because a replaced document's old row has the same id."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._columns = {_folded(name): name for name in store.columns("_metadata")}
        self._documents: list[tuple[int, str, int | None, int]] = []
        self._metadata: list[dict[str, str | None]] = []
        store.execute("create or replace temp table _new_metadata as select * from _metadata limit 0")

    def add(self, entries: Sequence[Entry]) -> None:
        for entry in entries:
            self._documents.append(entry[:4])
            self._metadata.append(
                {**entry.document.metadata, "doc_id": entry.doc_id, "title": entry.document.title}
            )
        if len(self._documents) >= _ROWS_AT_ONCE:
            self.flush()

    def flush(self) -> None:
        if not self._documents:
            return
        columns = zip(*self._documents, strict=True)
        self._store.insert(
            "_documents", pa.table(dict(zip(("doc", "doc_id", "source", "digest"), columns, strict=True)))
        )
        fields = dict.fromkeys(name for row in self._metadata for name in row)
        spellings: dict[str, list[str]] = {}
        for name in fields:
            spellings.setdefault(self._column_for(name), []).append(name)
        rows = pa.Table.from_struct_array(
            pa.array(self._metadata, pa.struct([(name, pa.string()) for name in fields]))
        )
        merged = {column: pc.coalesce(*(rows[name] for name in names)) for column, names in spellings.items()}
        self._store.insert("_new_metadata", pa.table(merged))
        self._documents, self._metadata = [], []

    def publish(self) -> None:
        """Call once the old rows are gone."""
        self._store.execute(
            """create or replace table _metadata as
            select * from _metadata union all by name select * from _new_metadata;
            drop table _new_metadata"""
        )

    def _column_for(self, name: str) -> str:
        if _folded(name) not in self._columns:
            if len(self._columns) >= MOST_COLUMNS:
                raise KotodbError(f"more than {MOST_COLUMNS:,} different metadata fields; the last is {name}")
            self._columns[_folded(name)] = name
            self._store.execute(f"alter table _new_metadata add column {identifier(name)} varchar")
        return self._columns[_folded(name)]


def _folded(name: str) -> bytes:
    """DuckDB's column names ignore the case of ASCII letters only."""
    return name.encode().lower()
