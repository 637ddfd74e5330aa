"""WikiExtractor's output, as <doc> elements (which are not XML) or as JSON Lines."""

import re
from collections.abc import Iterator

from kotodb.loader.document import Document, ReadOptions, Source
from kotodb.loader.readers import json_records, limits, records
from kotodb.loader.readers.stream import Stream
from kotodb.loader.readers.wikitext import unescape

# A title's own quotation marks are not escaped.
_OPENING = re.compile(r'\ufeff?<doc id="([^"]*)"((?: \w+="[^"]*")*?) title="(.*)">\s*$')
_ATTRIBUTE = re.compile(r'(\w+)="([^"]*)"')
_LEFTOVER = re.compile(r"</?(?:templatestyles|br|ref|references|onlyinclude|nowiki)\b[^<>]*>|__[A-Z]+__")
_BULLET = re.compile(r"^[*#]+(?: |$)")
_PLACEHOLDER = re.compile(r"(?:formula|codice)_\d+")


def strip(text: str) -> str:
    lines = _PLACEHOLDER.sub("", _LEFTOVER.sub("", unescape(text))).splitlines()
    if "。" in text:
        # A section heading is written as a line with "." added, which Japanese prose does not end with.
        lines = [
            line
            for line in lines
            if not (line.rstrip().endswith(".") and len(line) <= 60 and "。" not in line)
        ]
    return "\n".join(filter(None, (_BULLET.sub("", line).strip() for line in lines)))


def _without_title(text: str, title: str | None) -> str:
    first, _, rest = text.partition("\n")
    repeated = unescape(first).strip() == title and not rest.partition("\n")[0].strip()
    return rest if repeated else text


def read_json(stream: Stream, source: Source, options: ReadOptions) -> Iterator[Document]:
    for document in records.documents(json_records.read_lines(stream, options), source, options):
        document.title = document.title and unescape(document.title)
        document.text, document.strip = _without_title(document.text, document.title), strip
        yield document


def read(stream: Stream, source: Source, options: ReadOptions) -> Iterator[Document]:
    lines = enumerate(stream.lines(), 1)
    row = 0
    for start, text in lines:
        if text.isspace():
            continue
        if not (opening := _OPENING.match(text[:5000])):
            raise stream.error('expected <doc id="..." title="...">', start)
        body, length = [], 0
        for _, text in lines:
            if text.startswith(("</doc>", "<doc id=")):
                break
            body.append(text.rstrip("\r\n"))
            length += len(text)
            limits.check_length(length, stream.name)
        if text.strip() != "</doc>":
            raise stream.error("this <doc> is never closed; the file is cut short", start)
        row += 1
        title = unescape(opening[3])
        metadata = {name: value for name, value in _ATTRIBUTE.findall(opening[2]) if name in ("url", "revid")}
        text = _without_title("\n".join(body), title)
        yield Document(source, text, opening[1] or None, row, start, title or None, metadata, strip)
