"""Tokenizes and counts on Apache Spark, into a folder of Parquet."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

from kotodb.checks import require_positive
from kotodb.errors import KotodbError
from kotodb.loader.document import Reading, ReadOptions

if TYPE_CHECKING:
    from pyspark.sql import SparkSession

    from kotodb.loader.ledger import LoadSummary

DEFAULT_VIEWS = ("tokens", "words", "document_frequency", "katz", "model_fit", "pair_counts", "pair_pmi")
VIEWS = (*DEFAULT_VIEWS, "sentences", "term_frequency")

_SMALLEST_PART, _LARGEST_PART = 2**20, 64 * 2**20


def run(
    folder: str | Path,
    *paths: str | Path,
    like: str | Path | None = None,
    views: Sequence[str] = DEFAULT_VIEWS,
    max_paragraphs: int | None = None,
    session: "SparkSession | None" = None,
    master: str | None = None,
    settings: Mapping[str, str] | None = None,
    part_size: int | None = None,
    announce: Callable[[str], object] = lambda step: None,
    **reading: Unpack[Reading],
) -> "LoadSummary":
    """Reads `paths` as `load` does, and writes `documents`, `views` and corpus.duckdb into a new folder.

    `like` is a database whose word lists and dictionary apply. Without a `session`, one is started with
    `master` and `settings`, and stopped. `part_size` is the bytes of input for one task.
    """
    from kotodb.database import Database
    from kotodb.spark import catalog, parts
    from kotodb.spark.engine import Engine
    from kotodb.spark.layout import drafting
    from kotodb.spark.loading import Loading
    from kotodb.spark.session import plain_failures, started

    if unknown := [name for name in views if name not in (*VIEWS, "documents")]:
        raise KotodbError(f"cannot write {unknown[0]!r}; the views are {', '.join(VIEWS)}")
    require_positive(max_paragraphs=max_paragraphs)
    if not paths:
        raise KotodbError("name the files or folders to read, after the folder for the results")
    parts.require_mounted(folder)
    target, files = Path(folder).expanduser().resolve(), parts.input_files(paths)
    options = ReadOptions(**reading)
    with drafting(target) as layout, Database(layout.database, create=True) as db, ExitStack() as stack:
        catalog.initialize(db, like)
        session = session or stack.enter_context(started(master, settings))
        stack.enter_context(plain_failures())
        engine = Engine(session, layout)
        cores = session.sparkContext.defaultParallelism
        share = sum(file.size or 0 for file in files) // (2 * cores) + 1
        size = part_size or min(max(share, _SMALLEST_PART), _LARGEST_PART)

        loading = Loading(engine, db)
        announce("Reading")
        loading.read(parts.cut(files, options, size), options, size)
        engine.shuffle_into(max(cores, len(loading.chunks)))
        announce("Tokenizing")
        loading.tokenize(max_paragraphs)
        announce("Numbering the words")
        loading.number()
        written = []
        for name in engine.compute([name for name in views if name != "documents"], db.store):
            announce(f"Writing {name}")
            written.append(name)
        announce("Writing documents")
        catalog.publish(db, layout, written, loading.fields)
    relink(target)
    return loading.summary


def relink(folder: str | Path) -> None:
    """Points corpus.duckdb at the Parquet beside it, after the folder has been moved or copied."""
    from kotodb.spark import catalog
    from kotodb.spark.layout import Layout

    catalog.relink(Layout(Path(folder).expanduser().resolve()))
