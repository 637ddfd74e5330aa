"""Creates the views, and keeps the stored models equal to their definitions."""

import zlib
from collections.abc import Mapping

from kotodb import models
from kotodb.migration import migrate
from kotodb.models import Model
from kotodb.quoting import identifier, literal
from kotodb.store import Store

_PER_DOCUMENT = ("by document", "by paragraph")
# Documents are counted a slice at a time, so that memory does not grow with the corpus.
_TOKENS_AT_ONCE = 16_000_000


def is_current(store: Store) -> bool:
    """A published copy and Spark's results keep the definitions that they were computed with."""
    is_final = store.setting("published") or store.setting("parquet_files")
    return bool(is_final) or store.setting("definitions") == models.definitions_digest()


def install(store: Store) -> None:
    """Brings tables and views up to this release's definitions, unless they are already."""
    if is_current(store):
        return
    migrate(store)
    store.execute(models.table_definitions())
    describe_documents(store)
    previous = set((store.setting("models") or "").split())
    views = {name for (name,) in store.rows("select view_name from duckdb_views() where not temporary")}
    for name in previous:
        if name in views or name not in models.models() or not models.models()[name].storage:
            store.execute(f"drop {'view' if name in views else 'table'} if exists {name}")
    for model in _ordered():
        if not model.storage:
            store.execute(f"create or replace view {model.name} as {model.sql}")
        elif (digest := _digest(model)) != store.setting(f"model {model.name}") or model.name in views:
            recount(store, model)
            store.set_setting(f"model {model.name}", digest)
        if model.is_public:
            kind = "table" if model.storage else "view"
            _comment(store, kind, model.name, model.description, model.column_descriptions)
    store.set_setting("models", " ".join(models.models()))
    store.set_setting("definitions", models.definitions_digest())


def describe_documents(store: Store) -> None:
    """Recreates `documents`, the one view whose columns depend on the data."""
    from kotodb.loader.column_types import typed_columns

    typed = typed_columns(store.connection, "_metadata", store.columns("_metadata")[2:])
    columns = "".join(f", {expression} as {identifier(name)}" for name, expression in typed.items())
    store.execute(f"create or replace view documents as select doc_id, title{columns} from _metadata")
    descriptions = {name: f"The field {name} of the loaded file." for name in typed}
    descriptions |= {"doc_id": models.shared_columns()["doc_id"], "title": "The title, which is not counted."}
    _comment(store, "view", "documents", "One row for each document, with its metadata.", descriptions)


def add_by_document(store: Store, first_doc: int, last_doc: int) -> None:
    """Stores what derives from each of these documents, whose tokens have been added."""
    for model in _ordered(*_PER_DOCUMENT):
        _append(store, model, f"doc between {first_doc} and {last_doc}")


def add_to_sums(store: Store, first_doc: int) -> None:
    """Counts the documents from `first_doc` on, whose tokens have been added."""
    slices = _slices(store, first_doc)
    for model in _ordered("sum"):
        for condition in slices:
            _accumulate(store, model, condition, "+")


def remove_documents(store: Store, condition: str) -> None:
    """Uncounts and deletes the documents that meet a condition on `doc`."""
    for model in _ordered("sum"):
        _accumulate(store, model, condition, "-")
    for table in models.filtered(condition):
        store.execute(f"delete from {table} where {condition}")


def clear_tokens(store: Store) -> None:
    for table in ["_forms", "_words", *(model.name for model in _ordered(*_PER_DOCUMENT, "sum"))]:
        store.execute(f"create or replace table {table} as select * from {table} limit 0")
    # A copy would lose its compression settings.
    store.execute(f"drop table _tokens; {models.table_definitions()}")


def finish_change(store: Store) -> None:
    """Ends every change to what the statistics are computed from."""
    for model in _ordered("whole"):
        recount(store, model)
    store.set_setting("revision", int(store.setting("revision") or 0) + 1)


def follow_stop_words(store: Store) -> None:
    """Recounts what depends on `stop_words`, if that table has been edited."""
    from kotodb.text.normalize import normalize

    listed = [word for (word,) in store.rows("select word from stop_words")]
    words = sorted({normalize(word or "") for word in listed} - {""})
    if listed != words:
        store.execute("delete from stop_words")
        store.execute("insert into stop_words select unnest(?::varchar[])", [words])
    if set(words) != {word for (word,) in store.rows("select word from _counted_stop_words")}:
        store.execute("create or replace table _counted_stop_words as select word from stop_words")
        for model in _ordered(*_PER_DOCUMENT, "sum"):
            if "stop_words" in models.in_order([model.name]):
                recount(store, model)
        finish_change(store)


def recount(store: Store, model: Model) -> None:
    if model.storage == "whole":
        store.execute(f"create or replace table {model.name} as {model.sql}")
        return
    store.execute(f"create or replace table {model.name} as select * from (\n{model.sql}\n) limit 0")
    for condition in _slices(store, 0):
        if model.storage == "sum":
            _accumulate(store, model, condition, "+")
        else:
            _append(store, model, condition)


def _append(store: Store, model: Model, condition: str) -> None:
    store.execute(f"insert into {model.name} {models.compose(model.sql, models.filtered(condition))}")


def _accumulate(store: Store, model: Model, condition: str, sign: str) -> None:
    summed = model.summed_columns
    signed = ", ".join(f"{sign}{column} as {column}" for column in summed)
    keys = ", ".join(column for column in store.columns(model.name) if column not in summed)
    store.execute(
        f"""create or replace table {model.name} as
        select {keys}, {", ".join(f"cast(sum({column}) as bigint) as {column}" for column in summed)}
        from (
            select * from {model.name}
            union all
            select * replace ({signed}) from ({models.compose(model.sql, models.filtered(condition))})
        ) as parts
        group by {keys}
        having {" or ".join(f"sum(parts.{column}) <> 0" for column in summed)}
        order by {keys}"""
    )


def _slices(store: Store, first_doc: int) -> list[str]:
    edges = store.rows(
        """select min(doc), max(doc)
        from (
            select doc, sum(count(*)) over (order by doc) // $2 as slice
            from _tokens where doc >= $1 group by doc
        )
        group by slice order by slice""",
        [first_doc, _TOKENS_AT_ONCE],
    )
    return [f"doc between {first} and {last}" for first, last in edges]


def _ordered(*storage: str) -> list[Model]:
    """The models with one of these kinds of storage, or all, each after those that it reads."""
    wanted = {
        name: model for name, model in models.models().items() if not storage or model.storage in storage
    }
    return [wanted[name] for name in models.in_order(wanted) if name in wanted]


def _digest(model: Model) -> str:
    sources = [models.models()[name].sql for name in models.in_order([model.name]) if name in models.models()]
    return str(zlib.crc32("".join(sources).encode()))


def _comment(store: Store, kind: str, name: str, description: str, columns: Mapping[str, str]) -> None:
    statements = [f"comment on {kind} {name} is {literal(description)}"] + [
        f"comment on column {name}.{identifier(column)} is {literal(columns[column])}"
        for column in store.columns(name)
    ]
    store.execute(";".join(statements))
