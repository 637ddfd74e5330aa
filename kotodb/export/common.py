"""What both kinds of export need: the corpus's relations, and a place for unfinished files."""

import shutil
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

import duckdb

from kotodb import models
from kotodb.database import Database
from kotodb.errors import KotodbError
from kotodb.progress import progress_bar
from kotodb.quoting import identifier
from kotodb.store import CATALOG, Store


@dataclass(frozen=True)
class Relation:
    name: str
    comment: str | None
    column_comments: dict[str, str]

    @property
    def is_public(self) -> bool:
        return not self.name.startswith("_")

    @property
    def source(self) -> str:
        """In full, so that no temporary table hides it."""
        return f"{CATALOG}.main.{identifier(self.name)}"


def relations(store: Store) -> list[Relation]:
    """Every table and view in the file, the user's own too."""
    rows = store.rows(models.query_text("export/relations"), {"catalog": CATALOG})
    return [Relation(name, comment, dict(columns or [])) for name, comment, columns in rows]


def write_each(db: Database, wanted: Sequence[Relation], write: Callable[[Relation], int]) -> dict[str, int]:
    """`write` returns a relation's number of rows. Returns those of the public ones."""
    sizes = {}
    with progress_bar("Exporting", db.shows_progress) as advance:
        for done, relation in enumerate(wanted):
            advance(done, len(wanted))
            try:
                rows = write(relation)
            except KotodbError as error:
                raise KotodbError(f"cannot export {relation.name}: {error}") from error
            if relation.is_public:
                sizes[relation.name] = rows
    return sizes


@contextmanager
def drafting(place: Path) -> Iterator[Path]:
    """An empty folder under `place`, for one export at a time. What a killed one left there is cleared."""
    place.mkdir(exist_ok=True)
    try:
        # An open DuckDB file is a lock that works on every system and ends with its process.
        lock = duckdb.connect(place / "lock.duckdb")
    except duckdb.Error as error:
        raise KotodbError(f"another export is at work in {place}; if none is, delete that folder") from error
    try:
        with closing(lock):
            shutil.rmtree(place / "draft", ignore_errors=True)
            (place / "draft").mkdir()
            yield place / "draft"
    finally:
        shutil.rmtree(place, ignore_errors=True)
