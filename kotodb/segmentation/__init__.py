"""Cuts text into topical segments."""

from pathlib import Path
from typing import Unpack

from kotodb.checks import require_positive
from kotodb.database import Database
from kotodb.errors import KotodbError
from kotodb.loader.document import Reading, ReadOptions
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
    **reading: Unpack[Reading],
) -> Result:
    """The topical segments of files that `load` could read or, with no path, of the stored documents.

    A document's segments joined are its text. `granularity` above 1 gives more of them, and `max_chars`
    is a hard limit. `store` also keeps the stored documents' segments, as the view `segments`.
    """

    options = ReadOptions(**reading)
    if not _COARSEST <= granularity <= _FINEST:
        raise KotodbError(f"--granularity must be between {_COARSEST} and {_FINEST}")
    require_positive(max_chars=max_chars)
    if store and (paths or db.scope):
        raise KotodbError(
            "--store keeps the whole corpus's segments: give no PATH, --where or --max-paragraphs"
        )
    if paths and db.scope:
        raise KotodbError(
            "--where and --max-paragraphs choose among stored documents: give no PATH with them"
        )
    if not paths and options != ReadOptions():
        raise KotodbError("options for reading files need a PATH; - is standard input")
    stale = db.require_build(TRAINING)
    if not db.store.value("select count(*) from _segment_weights"):
        raise KotodbError(
            f"there is no segmenter: run `kotodb {TRAINING} {db.store.name}` without --paper-only"
        )

    from kotodb.segmentation.run import Run

    run = Run(db, granularity, max_chars)
    if paths:
        run.cut_files(paths, options)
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
