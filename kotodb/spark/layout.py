"""The output folder: where each relation lies, and how the folder appears whole or not at all."""

import re
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from kotodb import models
from kotodb.errors import KotodbError

LOADED = ("_documents", "_metadata", "_sentences", "_tokens", "_forms", "_words")
"""The tables of `schema.sql` that are Parquet here."""


@dataclass(frozen=True)
class Layout:
    root: Path

    def __post_init__(self) -> None:
        if found := re.search(r"[*?\[\]{}]", str(self.root)):
            raise KotodbError(f"Spark and DuckDB would take the {found[0]} in {self.root} for a pattern")

    @property
    def database(self) -> Path:
        return self.root / "corpus.duckdb"

    @property
    def work(self) -> Path:
        return self.root / "work"

    def folder(self, name: str) -> Path:
        """Named as `export` names a file. A private one loses its underscore, or Spark would skip it."""
        if not name.startswith("_"):
            return self.root / f"{name}.parquet"
        is_kept = name in LOADED or name in models.models()
        return (self.root / "internal" if is_kept else self.work) / name[1:]

    def chunk(self, name: str, part: int, number: int) -> Path:
        return self.folder(name) / f"part-{part:06}-{number:06}.parquet"


@contextmanager
def drafting(target: Path) -> Iterator[Layout]:
    """A folder beside the target, which takes its name only if all goes well."""
    if target.exists() and (not target.is_dir() or any(target.iterdir())):
        raise KotodbError(f"{target} already exists; the first argument is a new folder for the results")
    if not target.parent.is_dir():
        raise KotodbError(f"cannot write {target}: no such folder as {target.parent}")
    draft = Layout(target.with_name(f"{target.name}.incomplete-{uuid.uuid4().hex[:8]}"))
    try:
        draft.work.mkdir(parents=True)
        (draft.root / "internal").mkdir()
        yield draft
        shutil.rmtree(draft.work)
        if target.is_dir():
            shutil.copymode(target, draft.root)
            target.rmdir()  # fails if something has been put there since
        draft.root.rename(target)
    finally:
        shutil.rmtree(draft.root, ignore_errors=True)
