"""Writes cli.md from the commands' help and sql.md from the views' comments. Run it with `make docs`."""

import tempfile
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import Any

import typer

import kotodb
from kotodb.cli import app

FOLDER = Path(__file__).parent
COMMON = ("where", "max_paragraphs", "format", "output", "only_sql", "plot", "jobs", "memory")

CLI_INTRODUCTION = """# Command reference

Generated from `--help` by `make docs`. `kotodb --install-completion` sets up your shell.

The database is every command's first argument. Rows go to standard output, and notes and progress to
standard error. A failed command exits with status 1 and one line, or 2 for a mistake in its options.

`--format table` rounds numbers and shows 100 rows; the other formats give every row and digit. CSV and TSV
written with `--output` are meant for spreadsheets: they start with a byte order mark, which Japanese Excel
needs, and a text that starts like a formula gets an apostrophe. On standard output they are exact.

`--sql` changes nothing. Its query runs in any DuckDB client, unless the command works on new text or builds
something, when it reads temporary tables.
"""

SQL_INTRODUCTION = """# SQL reference

Generated from the database's comments by `make docs`. The views need no extension and work in DuckDB 1.4
and later. Names that start with an underscore are private, and may change in any release.
"""

COLUMNS = """
select relations.name, relations.comment, column_name, lower(data_type), columns.comment
from (
    select view_name as name, comment, view_oid as oid from duckdb_views() where not internal
    union all select table_name, comment, table_oid from duckdb_tables() where not temporary
) as relations
join duckdb_columns() as columns on table_oid = oid
where not starts_with(name, '_')
order by name, column_index"""


def commands(group: Any, path: str = "") -> Iterator[tuple[str, Any]]:
    for name, command in group.commands.items():
        if hasattr(command, "commands"):
            yield from commands(command, f"{path}{name} ")
        else:
            yield path + name, command


def table(header: str, rows: list[tuple[str, ...]]) -> str:
    lines = ["| " + " | ".join(cell.replace("|", "\\|") for cell in row) + " |" for row in rows]
    return "\n".join([f"| {header} |", "|---" * len(rows[0]) + "|", *lines]) + "\n"


def parameter_row(parameter: Any, context: Any) -> tuple[str, str]:
    usage, meaning = parameter.get_help_record(context)
    usage = usage.removesuffix(" <str>").removesuffix(" <path>")
    return f"`{usage}`", " ".join(meaning.removesuffix("[required]").split())


def cli_reference() -> str:
    parts, shared = [], {}
    for name, command in commands(typer.main.get_command(app)):
        context = typer.Context(command)
        is_scoped = any(parameter.name == "where" for parameter in command.params)
        own, common = [], []
        for parameter in command.params:
            if parameter.name in COMMON and (is_scoped or parameter.name != "max_paragraphs"):
                shared.setdefault(parameter.name, parameter_row(parameter, context))
                common.append(f"`{parameter.opts[0]}`")
            elif parameter.name != "database":
                own.append(parameter_row(parameter, context))
        example = command.epilog.splitlines()[-1].strip()
        parts += [f"## {name}\n", f"{command.help}\n", f"```sh\n{example}\n```\n"]
        parts += [table("Argument or option | Meaning", own)] if own else []
        parts += [f"Also {', '.join(common)}.\n"] if common else []
    return "\n".join(
        [CLI_INTRODUCTION, table("Common option | Meaning", [shared[name] for name in COMMON]), *parts]
    )


def sql_reference() -> str:
    with (
        tempfile.TemporaryDirectory() as folder,
        kotodb.open(Path(folder, "empty.duckdb"), create=True) as corpus,
    ):
        corpus.set_vocabulary()
        rows = corpus.rows(COLUMNS)
    parts = [SQL_INTRODUCTION]
    for (name, comment), columns in groupby(rows, key=lambda row: row[:2]):
        described = [(f"`{column}`", kind, meaning) for _, _, column, kind, meaning in columns]
        parts += [f"## {name}\n", f"{comment}\n", table("Column | Type | Meaning", described)]
    return "\n".join(parts)


PAGES = {"cli.md": cli_reference, "sql.md": sql_reference}

if __name__ == "__main__":
    for page, write in PAGES.items():
        (FOLDER / page).write_text(write(), encoding="utf-8")
