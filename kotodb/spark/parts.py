"""Cuts the input into parts that executors read by themselves, with the loader's readers."""

import io
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain, islice, pairwise
from pathlib import Path

import pyarrow.parquet as pq

from kotodb.errors import KotodbError
from kotodb.loader.document import Document, ReadOptions, Source
from kotodb.loader.readers import json_records, parquet, read_documents, records
from kotodb.loader.readers.archives import printable
from kotodb.loader.readers.detect import detect_format
from kotodb.loader.readers.sources import File, list_files, open_streams
from kotodb.loader.readers.stream import Stream

# In these, the byte of a line feed is never part of another character, and decoding has no state.
_SPLITTABLE_ENCODINGS = ("utf-8", "cp932", "euc_jp")


@dataclass
class WholeFiles:
    files: list[File]
    lines: int = 0

    def documents(self, options: ReadOptions, lines_before: int = 0) -> Iterator[Document]:
        return read_documents(self.files, options)


@dataclass
class Slice:
    """Some bytes of a JSON Lines file, or some row groups of a Parquet file."""

    file: File
    source: Source
    span: range
    lines: int = 0
    """How many it has, once it has been read."""

    def documents(self, options: ReadOptions, lines_before: int = 0) -> Iterator[Document]:
        """Their rows count from the start of the slice, and their lines from `lines_before`."""
        with _opened(self.file, self.source.encoding) as stream:
            read = parquet.read if self.source.format == "parquet" else json_records.read_lines
            # The file's first rows decide which column has the text, so every slice starts with them.
            sample, _, rows = records.peek(read(stream, options))
            opening = list(islice(rows, len(sample)))
            own = ((lines_before + line, row) for line, row in self._records(stream, options, lines_before))
            documents = records.documents(chain(opening, own), self.source, options)
            for row, document in enumerate(islice(documents, len(opening), None), 1):
                document.row = row
                yield document

    def _records(self, stream: Stream, options: ReadOptions, lines_before: int) -> Iterator[records.Record]:
        if self.source.format == "parquet":
            groups = pq.read_metadata(stream.path)
            self.lines = sum(groups.row_group(group).num_rows for group in self.span)
            return parquet.read(stream, options, self.span)
        stream.file.seek(self.span.start)
        data = stream.file.read(len(self.span))
        self.lines = len(data.splitlines())
        rest = _LaterLines(io.BytesIO(data), stream.name, stream.path, stream.filename, stream.meter, True)
        rest.chosen_encoding, rest.lines_before = self.source.encoding, lines_before
        return json_records.read_lines(rest, options)


Part = WholeFiles | Slice


class _LaterLines(Stream):
    lines_before = 0

    def place(self, line: int | None) -> str:
        return super().place(line and line + self.lines_before)


def input_files(paths: Sequence[str | Path]) -> list[File]:
    for path in paths:
        require_mounted(path)
    try:
        files = list_files(paths)
    except OSError as error:
        raise KotodbError(f"cannot read {error.filename}: {error.strerror}") from error
    for file in files:
        if file.size is None:
            raise KotodbError(f"executors cannot read {file.name}; save it to a file first")
    return files


def require_mounted(path: str | Path) -> None:
    if "://" in str(path):
        raise KotodbError(f"{path} is a URL; give a path on storage that is mounted on every machine")


def cut(files: Sequence[File], options: ReadOptions, size: int) -> list[Part]:
    """Parts of about `size` bytes, in the order in which `load` would read them."""
    parts: list[Part] = []
    room = 0
    for file in files:
        length = file.size or 0
        if length > size and (slices := _slices(file, options, size)):
            parts += slices
            continue
        if parts and isinstance(parts[-1], WholeFiles) and length <= room:
            parts[-1].files.append(file)
        else:
            parts.append(WholeFiles([file]))
            room = size
        room -= length
    return parts


def _slices(file: File, options: ReadOptions, size: int) -> list[Slice]:
    """None of a file that has to be read from its start."""
    with _opened(file, options.encoding) as stream:
        format = None if stream.layers else detect_format(stream, options)
        if format == "parquet":
            encoding, edges = None, _group_edges(stream, size)
        elif format == "jsonl" and stream.encoding in _SPLITTABLE_ENCODINGS and b"\n" in stream.head:
            encoding, edges = stream.encoding, _line_edges(stream, size)
        else:
            return []
    source = Source(file.name, printable(file.path or ""), format, encoding)
    return [Slice(file, source, range(start, stop)) for start, stop in pairwise(edges)]


@contextmanager
def _opened(file: File, encoding: str | None) -> Iterator[Stream]:
    streams = open_streams([file], encoding)  # the file stays open as long as this does
    yield next(streams)


def _line_edges(stream: Stream, size: int) -> list[int]:
    edges, end = [0], stream.meter.stored
    while edges[-1] < end:
        stream.file.seek(edges[-1] + size)
        stream.file.readline()
        edges.append(min(stream.file.tell(), end))
    return edges


def _group_edges(stream: Stream, size: int) -> list[int]:
    with stream.parsing():
        groups = pq.read_metadata(stream.path)
    edges, total = [0], 0
    for group in range(groups.num_row_groups):
        total += groups.row_group(group).total_byte_size
        if total >= size or group == groups.num_row_groups - 1:
            edges.append(group + 1)
            total = 0
    return edges
