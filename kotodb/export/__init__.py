"""Copies of the corpus for BI tools: a DuckDB file to serve, or a folder of Parquet."""

from dataclasses import dataclass
from pathlib import Path

from kotodb.database import Database
from kotodb.errors import KotodbError
from kotodb.export.parquet import write_parquet
from kotodb.export.published import publish

_DATABASES = (".duckdb", ".ddb", ".db")
_OTHER_FILES = (".csv", ".tsv", ".json", ".jsonl", ".xlsx", ".xls", ".sqlite", ".html")


@dataclass(frozen=True)
class ExportSummary:
    path: Path
    rows: dict[str, int]
    """The size of each public view and table."""
    notes: list[str]

    def __str__(self) -> str:
        return f"{len(self.rows)} tables with {sum(self.rows.values()):,} rows written to {self.path}"


def export(db: Database, out: str | Path) -> ExportSummary:
    """Publishes a read-only copy if `out` ends in .duckdb; otherwise fills that folder with Parquet.

    Only what an earlier export wrote is replaced, and only once everything new is complete.
    """
    db.require_corpus()
    if db.scope:
        raise KotodbError("export writes the whole corpus, not a subset")
    path = Path(out).expanduser()
    if path.exists() and path.samefile(db.store.path):
        raise KotodbError(f"{out} is the database itself; choose another file")
    if not path.parent.is_dir():
        raise KotodbError(f"cannot write {out}: there is no folder {path.parent}")
    if path.suffix.lower() in _DATABASES and not path.is_dir():
        rows = publish(db, path)
    elif path.is_dir() or not (path.exists() or path.suffix.lower() in _OTHER_FILES):
        rows = write_parquet(db, path)
    else:
        raise KotodbError(
            f"cannot export to {out}: name a .duckdb file or a folder; `kotodb sql -o` writes one table"
        )
    return ExportSummary(path, rows, db.stale_notes())
