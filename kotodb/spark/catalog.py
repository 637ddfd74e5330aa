"""corpus.duckdb: a kotodb database whose large tables are views of the Parquet beside it."""

import json
from collections.abc import Iterable, Mapping
from pathlib import Path

from kotodb import derived, models
from kotodb.database import Database
from kotodb.errors import KotodbError
from kotodb.export.common import relations
from kotodb.loader.document_writer import folded_name
from kotodb.loader.readers.limits import MAX_COLUMNS
from kotodb.loader.revise import replace_rows, store_vocabulary
from kotodb.quoting import identifier, literal
from kotodb.spark.layout import LOADED, Layout
from kotodb.store import Store

_FILES = "parquet_files"


def initialize(db: Database, like: str | Path | None) -> None:
    """An empty corpus, with the default vocabulary or that of another database."""
    with db.writing():
        if like is not None:
            with Database(like) as other:
                vocabulary, stop_words = other.vocabulary_in_use(), other.rows("from stop_words")
            store_vocabulary(db, vocabulary)
            replace_rows(db.store, "stop_words", {"word": [word for (word,) in stop_words]})


def publish(db: Database, layout: Layout, written: Iterable[str], fields: Iterable[str]) -> None:
    """Writes the documents too: DuckDB types their metadata, as it does in `load`."""
    store = db.store
    with db.writing():
        kept = literal(layout.folder("_kept") / "*.parquet")
        columns = ", ".join(["doc_id", "title", *_metadata_columns(fields)])
        _copy(
            store,
            f"select {columns} from read_parquet({kept}, hive_partitioning = false)",
            layout,
            "_metadata",
        )
        _link(store, layout, _list_files(layout, [*LOADED, *written]))
        derived.describe_documents(store)
        _copy(store, "from documents", layout, "documents")
        files = _list_files(layout, [*LOADED, *written, "documents"])
        _link(store, layout, {"documents": files["documents"]})
        # The empty table of a stored model that Spark did not write would be a wrong answer.
        stored = {name: model.sql for name, model in models.models().items() if model.storage}
        _replace(store, {name: sql for name, sql in stored.items() if name not in files})
        store.set_setting(_FILES, json.dumps(files))


def relink(layout: Layout) -> None:
    store = Store(layout.database)
    try:
        files = store.setting(_FILES) if store.open_for_reading() else None
        if files is None:
            raise KotodbError(f"{layout.root} is not a folder that `kotodb spark` wrote")
        with store.transaction():
            _link(store, layout, json.loads(files))
    finally:
        store.close()


def _metadata_columns(fields: Iterable[str]) -> list[str]:
    spellings: dict[bytes, list[str]] = {}
    for name in fields:
        spellings.setdefault(folded_name(name), []).append(name)
    if len(spellings) + 2 > MAX_COLUMNS:
        raise KotodbError(f"more than {MAX_COLUMNS:,} different metadata fields")
    return [
        f"coalesce({', '.join(f'metadata[{literal(name)}]' for name in names)}) as {identifier(names[0])}"
        for names in spellings.values()
    ]


def _copy(store: Store, sql: str, layout: Layout, name: str) -> None:
    layout.folder(name).mkdir()
    store.execute(f"copy ({sql}) to {literal(layout.chunk(name, 0, 0))} (format parquet, compression zstd)")


def _list_files(layout: Layout, names: Iterable[str]) -> dict[str, list[str]]:
    return {name: sorted(file.name for file in layout.folder(name).glob("part-*")) for name in names}


def _link(store: Store, layout: Layout, files: dict[str, list[str]]) -> None:
    """Views name each file, so that a missing one is an error and not a smaller count."""
    queries = {}
    for name, own in files.items():
        paths = ", ".join(literal(layout.folder(name) / file) for file in own)
        queries[name] = f"select * from read_parquet([{paths}], hive_partitioning = false)"
    _replace(store, queries)


def _replace(store: Store, queries: Mapping[str, str]) -> None:
    """Makes these tables or views into views of these queries, with the comments that they had."""
    before = {relation.name: relation for relation in relations(store)}
    tables = store.rows("select table_name from duckdb_tables()")
    for name, sql in queries.items():
        store.execute(f"drop {'table' if (name,) in tables else 'view'} {name}; create view {name} as {sql}")
        if comment := before[name].comment:
            store.execute(f"comment on view {name} is {literal(comment)}")
        for column, text in before[name].column_comments.items():
            store.execute(f"comment on column {name}.{identifier(column)} is {literal(text)}")
