"""KH Coder's tagged text: the deepest of <H1> to <H5> makes a document, higher ones its metadata."""

import re
from collections.abc import Iterator

from kotodb.loader.document import Document, ReadOptions, Source
from kotodb.loader.readers import limits
from kotodb.loader.readers.stream import Stream

_HEADING = re.compile(r"\s*<h([1-5])>(?:(.*?)</h\1>)?", re.IGNORECASE)


def _sections(stream: Stream) -> Iterator[tuple[int, dict[int, str], str]]:
    """Each run of text, with its line and the headings in force by level."""
    start, length = 1, 0
    headings: dict[int, str] = {}
    body: list[str] = []
    for line, text in enumerate(stream.lines(), 1):
        while "<" in text and (found := _HEADING.match(text)):
            level = int(found[1])
            if found[2] is None:
                raise stream.error(f"<H{level}> is not closed on its line", line)
            yield start, headings, "".join(body)
            headings = {above: name for above, name in headings.items() if above < level}
            headings[level] = found[2].strip()
            start, length, body, text = line, 0, [], text[found.end() :]
        body.append(text)
        length += len(text)
        limits.check_length(length, stream.name)
    yield start, headings, "".join(body)


def read(stream: Stream, source: Source, options: ReadOptions) -> Iterator[Document]:
    deepest = max(max(headings, default=1) for _, headings, _ in _sections(stream))
    row = 0
    for line, headings, text in _sections(stream):
        # Text straight under a higher heading is a document too, or it would be lost.
        if deepest in headings or text.strip():
            row += 1
            metadata = {f"h{level}": name for level, name in headings.items() if level < deepest and name}
            title = headings.get(deepest) or None
            yield Document(source, text.strip("\r\n"), row=row, line=line, title=title, metadata=metadata)
