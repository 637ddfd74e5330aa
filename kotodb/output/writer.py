"""Writes a result in the format that the user chose."""

import codecs
import re
import shutil
import tempfile
from collections.abc import Iterable
from contextlib import nullcontext
from pathlib import Path
from typing import BinaryIO

from kotodb.output.table import printable, text_table
from kotodb.progress import query_progress
from kotodb.quoting import identifier, literal
from kotodb.result import Result, Section

TABLE_ROWS = 100
_COPY_OPTIONS = {
    "csv": "format csv, header",
    "tsv": "format csv, header, delimiter '\t'",
    "json": "format json, array",
    "jsonl": "format json",
}
# Spreadsheets run a cell that starts like a formula; after an apostrophe it is text.
_FORMULA_START = r"^[\s　]*[=+\-@＝＋－＠]|^[\t\r]"
_MARKDOWN_SYNTAX = re.compile(r"[\\`*_\[\]<>|&~$]")


def write_rows(result: Result, format: str, out: BinaryIO, *, to_file: bool, width: int | None) -> list[str]:
    """Returns notes for the user."""
    with result.store.exposing(_fetched=result.to_arrow()) if result.is_fetched else nullcontext():
        source = Result(result.store, "select * from _fetched") if result.is_fetched else result
        if format == "table":
            return _write_tables(source, result.sections, out, None if to_file else TABLE_ROWS, width)
        if format == "markdown":
            _write_markdown(source, out)
        else:
            _write_with_duckdb(source, format, out, for_spreadsheet=to_file and format in ("csv", "tsv"))
        return []


def _write_tables(
    result: Result, sections: list[Section], out: BinaryIO, limit: int | None, width: int | None
) -> list[str]:
    store, notes = result.store, []
    if len(sections) > 1:
        limit = None  # a report has chosen its own length
    if sections:
        with query_progress(store.connection):
            store.execute(f"create or replace temp table result as {result.query}", result.parameters)
    for number, section in enumerate(sections or [Section("", result.query, result.parameters)]):
        with query_progress(store.connection):
            cursor = store.execute(section.sql, section.parameters)
            columns = [column[0] for column in cursor.description]
            rows = cursor.fetchmany(limit + 1) if limit else cursor.fetchall()
            cursor.abort()
        if limit and len(rows) > limit:
            rows.pop()
            notes.append(
                f"Only the first {limit} rows are shown; --output or another --format gives them all."
            )
        title = printable(section.title) + "\n" if section.title else ""
        table = text_table(columns, rows, width, section.right_aligned)
        out.write((("\n" if number else "") + title + table + "\n").encode())
    return notes


def _write_markdown(result: Result, out: BinaryIO) -> None:
    def line(values: Iterable[object]) -> bytes:
        cells = ("" if value is None else _MARKDOWN_SYNTAX.sub(r"\\\g<0>", str(value)) for value in values)
        return ("| " + " | ".join(printable(cell.replace("\n", "<br>")) for cell in cells) + " |\n").encode()

    cursor = result.store.execute(result.query, result.parameters)
    names = [column[0] for column in cursor.description]
    # An underscore inside a name is not emphasis.
    out.write(line(names).replace(rb"\_", b"_") + b"|---" * len(names) + b"|\n")
    while rows := cursor.fetchmany(10_000):
        out.writelines(map(line, rows))


def _write_with_duckdb(result: Result, format: str, out: BinaryIO, for_spreadsheet: bool) -> None:
    query = f"select * from (\n{result.query}\n)"
    if for_spreadsheet:
        columns = result.store.rows(f"describe {query}", result.parameters)
        cells = (_as_cell(name, kind) for name, kind, *_ in columns)
        query = f"select {', '.join(cells)} from ({query})"
        out.write(codecs.BOM_UTF8)  # without it, Japanese Excel assumes CP932
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "rows")
        with query_progress(result.store.connection):
            result.store.execute(
                f"copy ({query}) to {literal(path)} ({_COPY_OPTIONS[format]})", result.parameters
            )
        with path.open("rb") as file:
            shutil.copyfileobj(file, out)


def _as_cell(name: str, kind: str) -> str:
    column = identifier(name)
    header = identifier("'" + name) if re.search(_FORMULA_START, name) else column
    if kind == "VARCHAR" or kind.startswith("ENUM"):
        is_formula = f"regexp_matches({column}, {literal(_FORMULA_START)})"
        return f"case when {is_formula} then '''' || {column} else {column} end as {header}"
    return f"{column} as {header}"
