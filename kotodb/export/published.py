"""The copy that dashboards read: every public view as a table, in a file that is replaced whole."""

import json
import shutil
from contextlib import closing, suppress
from functools import partial
from pathlib import Path

from kotodb import models
from kotodb.database import Database
from kotodb.errors import KotodbError
from kotodb.export.common import Relation, drafting, relations, write_each
from kotodb.quoting import identifier, literal
from kotodb.slices import SLICED_BY, slices
from kotodb.store import CATALOG, STORAGE_VERSION, Store

# Paths, and words left over from removed documents, are never written: rows deleted afterwards would stay
# in the file's bytes.
_PUBLISHED_ROWS = {
    "_forms": "form_id in (select form_id from _form_frequency)",
    "_words": "word in (select word from _word_classes)",
    "_sources": "false",
    "_settings": r"name <> 'published' and not regexp_matches(value, '[/\\]')",
}
# Sorting these holds much at once too.
_SLICED_BY = SLICED_BY | {"tokens": "word", "term_frequency": "word"}
_WORD_COLUMNS = ('"word"', '"first_word"')


def publish(db: Database, target: Path) -> dict[str, int]:
    path = target.resolve()
    with drafting(path.with_name(f".{path.name}.kotodb-export")) as folder:
        _require_replaceable(target, folder)
        draft = folder / "served.duckdb"
        db.store.execute(
            f"attach {literal(draft)} as served (type duckdb, storage_version {literal(STORAGE_VERSION)})"
        )
        try:
            sizes = _fill(db)
            # Detaching would not report a full disk.
            db.store.execute("checkpoint served")
        finally:
            with suppress(KotodbError):
                db.store.execute(f"use {CATALOG}; detach served")
        _require_replaceable(target, folder)  # minutes may have passed
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    return sizes


def _fill(db: Database) -> dict[str, int]:
    """The private tables and views come too, so that kotodb's own questions work on the copy."""
    store, found = db.store, relations(db.store)
    private_views = {
        name: model.sql for name, model in models.models().items() if not (model.is_public or model.storage)
    }
    tables = [relation for relation in found if relation.name not in private_views]
    sizes = write_each(db, tables, partial(_copy, db))
    store.execute("use served")
    for name in models.in_order(private_views):
        if name in private_views:
            store.execute(f"create view {name} as {private_views[name]}")
    for relation in tables:
        table = f"served.main.{identifier(relation.name)}"
        comments = {
            f"column {table}.{identifier(name)}": text for name, text in relation.column_comments.items()
        }
        comments |= {f"table {table}": relation.comment} if relation.comment else {}
        for subject, text in comments.items():
            store.execute(f"comment on {subject} is {literal(text)}")
    store.set_setting("published", json.dumps([*private_views, *(relation.name for relation in tables)]))
    return sizes


def _copy(db: Database, relation: Relation) -> int:
    table = f"served.main.{identifier(relation.name)}"
    rows = f"select * from {relation.source} where {_PUBLISHED_ROWS.get(relation.name, 'true')}"
    columns, order = [identifier(name) for name in relation.column_comments], ""
    if relation.name in models.models() and (words := [name for name in columns if name in _WORD_COLUMNS]):
        # With a word's rows together, a filter on it skips the rest. Four columns hold any view's key.
        order = f"order by {', '.join(words + columns[:4])}"
    db.store.execute(f"create table {table} as {rows} limit 0")
    return sum(
        db.store.value(f"insert into {table} {rows} and {condition} {order}", edges)
        for condition, edges in slices(db, _SLICED_BY.get(relation.name))
    )


def _require_replaceable(target: Path, scratch: Path) -> None:
    """Only a published copy to which nobody has added anything may be lost."""
    if not target.exists() or (target.is_file() and target.stat().st_size == 0):
        return
    refusal = f"{target} was left untouched; choose another name, or delete it first"
    try:
        added = _added_relations(target, scratch) if target.is_file() else None
    except KotodbError:
        added = None
    if added is None:
        raise KotodbError(f"only a copy published by kotodb is replaced, so {refusal}")
    log = Path(f"{target.resolve()}.wal")
    if added or (log.exists() and log.stat().st_size):
        changes = f"added {', '.join(added)} to" if added else "changed"
        raise KotodbError(f"someone has {changes} the published copy, so {refusal}")


def _added_relations(path: Path, scratch: Path) -> list[str] | None:
    """None if the file is not a published copy."""
    with closing(Store(path)) as store:
        try:
            published = store.open_for_reading() and store.setting("published")
        except KotodbError as error:
            if "is locked by" not in str(error) or path.parent == scratch:
                raise
            # A dashboard that opened it for writing must not block its replacement.
            return _added_relations(shutil.copyfile(path, scratch / "previous.duckdb"), scratch)
        if not published:
            return None
        return sorted({relation.name for relation in relations(store)} - set(json.loads(published)))
