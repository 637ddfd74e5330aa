"""Plain text: a document a file, or a document a line."""

from collections.abc import Iterator

from kotodb.loader.document import Document, ReadOptions, Source
from kotodb.loader.readers.stream import Stream


def read(stream: Stream, source: Source, options: ReadOptions) -> Iterator[Document]:
    yield Document(source, stream.text())


def read_lines(stream: Stream, source: Source, options: ReadOptions) -> Iterator[Document]:
    row = 0
    for line, text in enumerate(stream.lines(), 1):
        if not text.isspace():
            row += 1
            yield Document(source, text.rstrip("\r\n"), row=row, line=line)
