"""Writes the documents' ids and metadata."""

from itertools import chain

import pyarrow as pa
import pyarrow.compute as pc

from kotodb.errors import KotodbError
from kotodb.loader.document import Document
from kotodb.loader.ledger import Entry
from kotodb.loader.readers.limits import MAX_COLUMNS
from kotodb.quoting import identifier
from kotodb.store import Store

_ROWS_AT_ONCE = 20_000
_DOCUMENTS = pa.schema({"doc": pa.int32(), "doc_id": pa.string(), "source": pa.int32(), "digest": pa.int64()})


class DocumentWriter:
    """Rows wait in temporary tables: a replaced document's old row has the same id, and some prove blank."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._columns = {folded_name(name): name for name in store.columns("_metadata")}
        self._entries: list[Entry] = []
        self._titles: list[str | None] = []
        self._metadata: list[dict[str, str]] = []
        for table in ("_documents", "_metadata"):
            store.execute(f"create or replace temp table _new{table} as select * from {table} limit 0")

    def add(self, entry: Entry, document: Document) -> None:
        self._entries.append(entry)
        self._titles.append(document.title)
        self._metadata.append(document.metadata)
        if len(self._entries) >= _ROWS_AT_ONCE:
            self._flush()

    def drop_blank(self, first_doc: int) -> list[int]:
        """Forgets the documents for which no sentence has been stored, and returns their `doc`."""
        self._flush()
        blank = self._store.rows(
            """delete from _new_documents where doc not in (select doc from _sentences where doc >= ?)
            returning doc""",
            [first_doc],
        )
        if blank:
            self._store.execute(
                "delete from _new_metadata where doc_id not in (select doc_id from _new_documents)"
            )
        return sorted(doc for (doc,) in blank)

    def publish(self) -> None:
        """Call once the old rows are gone."""
        self._store.execute(
            """insert into _documents select * from _new_documents;
            create or replace table _metadata as
            select * from _metadata union all by name select * from _new_metadata;
            drop table _new_documents; drop table _new_metadata"""
        )

    def _flush(self) -> None:
        if not self._entries:
            return
        documents = pa.table(list(zip(*self._entries, strict=True)), _DOCUMENTS)
        self._store.insert("_new_documents", documents)
        fields = dict.fromkeys(chain.from_iterable(self._metadata))
        spellings: dict[str, list[str]] = {}
        for name in fields:
            spellings.setdefault(self._column_for(name), []).append(name)
        rows = pa.array(self._metadata, pa.struct([(name, pa.string()) for name in fields]))
        merged = {column: pc.coalesce(*map(rows.field, names)) for column, names in spellings.items()}
        named = {"doc_id": documents["doc_id"], "title": pa.array(self._titles, pa.string())}
        self._store.insert("_new_metadata", pa.table(named | merged))
        self._entries, self._titles, self._metadata = [], [], []

    def _column_for(self, name: str) -> str:
        if folded_name(name) not in self._columns:
            if len(self._columns) >= MAX_COLUMNS:
                raise KotodbError(f"more than {MAX_COLUMNS:,} different metadata fields; the last is {name}")
            self._columns[folded_name(name)] = name
            self._store.execute(f"alter table _new_metadata add column {identifier(name)} varchar")
        return self._columns[folded_name(name)]


def folded_name(name: str) -> bytes:
    """DuckDB's column names ignore the case of ASCII letters only."""
    return name.encode().lower()
