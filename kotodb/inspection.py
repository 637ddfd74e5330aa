"""Looking at a corpus as it is: its size, and any SQL."""

from contextlib import nullcontext
from typing import Any

import duckdb

from kotodb.database import Database
from kotodb.errors import KotodbError
from kotodb.result import Result, Section
from kotodb.store import plain_errors


def info(db: Database) -> Result:
    """The corpus's size, metadata columns, word lists and dictionary, in one row."""
    columns = db.store.rows("select column_name, column_type from (describe documents) offset 2")
    return (
        db.query("corpus/info", metadata=", ".join(f"{name} {kind.lower()}" for name, kind in columns))
        .shown_as(
            Section(
                "", "unpivot (select cast(columns(*) as varchar) from result) on * into name item value value"
            )
        )
        .noting(*db.stale_notes())
    )


def sql(db: Database, query: str, parameters: dict[str, Any] | None = None, *, write: bool = False) -> Result:
    """Runs SQL with `$name` parameters, and returns the last statement's rows.

    The database is read-only unless `write` is set; then all statements form one transaction.
    """
    with plain_errors():
        statements = db.store.connection.extract_statements(query)
    if not statements:
        raise KotodbError("the query is empty")
    values = parameters or {}
    if unused := values.keys() - {name for statement in statements for name in statement.named_parameters}:
        raise KotodbError(f"the query has no parameter ${min(unused)}")
    *earlier, last = [
        Result(
            db.store,
            statement.query,
            {name: values[name] for name in statement.named_parameters & values.keys()},
        )
        for statement in statements
    ]
    if write and any(statement.type == duckdb.StatementType.TRANSACTION for statement in statements):
        raise KotodbError("leave out BEGIN, COMMIT and ROLLBACK: the statements already form one transaction")
    if db.scope and (write or earlier or statements[0].type != duckdb.StatementType.SELECT):
        raise KotodbError("--where and --max-paragraphs apply to one SELECT, without --write")
    try:
        with db.store.with_most_memory(), db.writing() if write else nullcontext():
            for result in earlier:
                result.to_arrow()
            if write or statements[-1].type != duckdb.StatementType.SELECT:
                last.to_arrow()
                return last
            return db.query(_without_semicolon(last.query), **last.parameters)
    except KotodbError as error:
        if "read-only mode" in str(error):
            raise KotodbError("this statement would change the database; allow that with --write") from error
        raise


def _without_semicolon(statement: str) -> str:
    """So that it can stand inside another query."""
    data = statement.encode()
    end = next((start for start, _ in duckdb.tokenize(statement) if data[start : start + 1] == b";"), None)
    return data[:end].decode()
