"""Which format a stream holds."""

from pathlib import PurePath

from kotodb.loader.document import ReadOptions
from kotodb.loader.readers.stream import Stream

_SUFFIXES = {".jsonl": "jsonl", ".ndjson": "jsonl", ".json": "json", ".txt": "text"}


def detect_format(stream: Stream, options: ReadOptions) -> str | None:
    suffix = PurePath(stream.filename).suffix.lower()
    if suffix in _SUFFIXES:
        return options.format or _SUFFIXES[suffix]
    if suffix or b"\0" in stream.head:
        return None
    return options.format or ("jsonl" if stream.opening.startswith("{") else "text")
