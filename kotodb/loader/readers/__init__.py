"""Turns the files that people have into documents, one small module a format."""

import importlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from kotodb.errors import KotodbError
from kotodb.loader.document import Document, ReadOptions, Source
from kotodb.loader.readers import records
from kotodb.loader.readers.archives import printable
from kotodb.loader.readers.cells import cell_text
from kotodb.loader.readers.columns import named
from kotodb.loader.readers.detect import detect_format
from kotodb.loader.readers.sources import File, open_streams
from kotodb.loader.readers.stream import Stream

__all__ = ["FORMATS", "read_documents", "read_lines", "read_rows"]

# Named, not imported, so that a load pays only for the libraries of its own formats.
_TABLE_READERS = {
    "jsonl": "json_records.read_lines",
    "json": "json_records.read",
    "csv": "delimited.read_csv",
    "tsv": "delimited.read_tsv",
    "xlsx": "excel.read",
    "xls": "excel.read",
    "parquet": "parquet.read",
}
_DOCUMENT_READERS = {
    "text": "plain.read",
    "lines": "plain.read_lines",
    "markdown": "markdown.read",
    "aozora": "aozora.read",
    "khcoder": "khcoder.read",
    "mediawiki": "mediawiki.read",
    "wikiextractor": "wikiextractor.read",
    "wikiextractor-json": "wikiextractor.read_json",
}
_BINARY = {"xlsx", "xls", "parquet"}
FORMATS = (*_TABLE_READERS, *_DOCUMENT_READERS)


def read_documents(
    paths: Sequence[str | Path | File],
    options: ReadOptions,
    advance: Callable[[int, int], None] | None = None,
) -> Iterator[Document]:
    """The documents of files, folders, archives and standard input ("-"), at least one from each source.

    `advance` is told now and then how many bytes on disk are done, and of how many (0 if unknown).
    """
    for stream in open_streams(paths, options.encoding, advance):
        format = _format(stream, options)
        path = stream.path and printable(stream.path)
        if format is None:
            yield Document(Source(stream.name, path), "", skip="unsupported file")
            continue
        if options.sheet and format in ("xlsx", "xls"):
            # Each sheet is a source of its own, or loading one would replace the rows of another.
            stream.name, path = f"{stream.name}/{options.sheet}", path and f"{path}/{options.sheet}"
        source = Source(stream.name, path, format, None if format in _BINARY else stream.encoding)
        if format in _TABLE_READERS:
            documents = records.documents(_reader(format)(stream, options), source, options)
        else:
            documents = _reader(format)(stream, source, options)
        yield next(documents, None) or Document(source, "")
        yield from documents


def read_rows(path: str | Path, columns: Sequence[str], options: ReadOptions) -> Iterator[dict[str, str]]:
    """The named columns of every row of a table, in order, with "" for a blank cell."""
    # Knowing one column's name is what finds the header.
    options = replace(options, text=columns[0])
    for stream in open_streams([path], options.encoding):
        format = _format(stream, options)
        if format is None:
            continue
        if format not in _TABLE_READERS:
            raise stream.error(f"expected a table with the columns {', '.join(columns)}")
        sample, names, rows = records.peek(_reader(format)(stream, options))
        keys = {column: named(column, names, stream.name) for column in columns} if sample else {}
        for _, values in rows:
            yield {column: cell_text(values.get(key)) for column, key in keys.items()}


def read_lines(path: str | Path, encoding: str | None = None) -> list[str]:
    """Every line of a text file, blank ones too, without its ending."""
    return [line.rstrip("\r\n") for stream in open_streams([path], encoding) for line in stream.lines()]


def _format(stream: Stream, options: ReadOptions) -> str | None:
    if options.format is not None and options.format not in FORMATS:
        raise KotodbError(f"unknown format {options.format!r}; the formats are {', '.join(FORMATS)}")
    format = detect_format(stream, options)
    if format is None and stream.named:
        raise stream.error(f"not a kind of file that kotodb reads; it reads {', '.join(FORMATS)}")
    return format


def _reader(format: str) -> Callable[..., Any]:
    module, function = (_TABLE_READERS.get(format) or _DOCUMENT_READERS[format]).split(".")
    return getattr(importlib.import_module(f"{__name__}.{module}"), function)
