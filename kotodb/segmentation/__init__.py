"""Cuts text into topical segments."""

from pathlib import Path

from kotodb.database import Database
from kotodb.errors import KotodbError
from kotodb.result import Result

TRAINING = "connect train"
STORING = "segment --store"
_COARSEST, _FINEST = 0.2, 5


def segment(
    db: Database,
    *paths: str | Path,
    granularity: float = 1.0,
    max_chars: int | None = None,
    store: bool = False,
    text: str | None = None,
    id: str | None = None,
    encoding: str | None = None,
    format: str | None = None,
    sheet: str | None = None,
) -> Result:
    """The topical segments of files that `load` could read or, with no path, of the stored documents.

    A document's segments joined are its text. `granularity` above 1 gives more of them, and `max_chars`
    is a hard limit. `store` also keeps the stored documents' segments, as the view `segments`.
    """
    from kotodb.loader.document import ReadOptions

    reading = ReadOptions(text, id, encoding, format, sheet)
    if not _COARSEST <= granularity <= _FINEST:
        raise KotodbError(f"--granularity must be between {_COARSEST} and {_FINEST}")
    if max_chars is not None and max_chars < 1:
        raise KotodbError("--max-chars must be at least 1")
    if store and (paths or db.scope):
        raise KotodbError(
            "--store keeps the whole corpus's segments: give no PATH, --where or --max-paragraphs"
        )
    if paths and db.scope:
        raise KotodbError(
            "--where and --max-paragraphs choose among stored documents: give no PATH with them"
        )
    if not paths and reading != ReadOptions():
        raise KotodbError("options for reading files need a PATH; - is standard input")
    stale = db.require_build(TRAINING)
    if not db.store.value("select count(*) from _segment_weights"):
        raise KotodbError(
            f"there is no segmenter: run `kotodb {TRAINING} {db.store.name}` without --paper-only"
        )

    from kotodb.segmentation.run import Run

    run = Run(db, granularity, max_chars)
    if paths:
        run.cut_files(paths, reading)
    else:
        run.cut_stored()
    if store:
        with db.writing():
            db.store.execute("delete from _segments")
            db.store.execute(f"insert into _segments {db.compile('segmentation/to_store')[0]}")
            db.record_build(STORING)
    skipped = ", ".join(f"{reason}: {count:,}" for reason, count in (+run.skipped).most_common())
    result = db.query("segmentation/found", in_input_order=bool(paths))
    return result.noting(stale, skipped and f"Skipped documents ({skipped}).")
