"""MediaWiki's XML dumps: the latest revision of each article."""

import re
from collections.abc import Iterator
from xml.parsers import expat

from kotodb.loader.document import Document, ReadOptions, Source
from kotodb.loader.readers import limits, wikitext
from kotodb.loader.readers.stream import Stream

_REDIRECT = re.compile(r"\s*[#＃](?:REDIRECT|転送|リダイレクト)", re.IGNORECASE)
_FIELDS = {("page", "title"), ("page", "ns"), ("page", "id"), ("page", "redirect"), ("revision", "text")}


class _Pages:
    """Collects documents as expat goes, holding one page at a time."""

    def __init__(self, stream: Stream, source: Source) -> None:
        self.stream, self.source = stream, source
        self.ready: list[Document] = []
        self.open_tags = [""]
        self.fields: dict[str, list[str]] = {}
        self.row = self.line = 0
        self.held = 0
        self.parser = expat.ParserCreate()
        self.parser.buffer_text, self.parser.buffer_size = True, 2**18
        self.parser.StartElementHandler, self.parser.EndElementHandler = self.start, self.end
        self.parser.StartDoctypeDeclHandler = self.refuse_doctype

    def refuse_doctype(self, *_: object) -> None:
        raise self.stream.error("a dump has no DOCTYPE, whose entities could expand without limit")

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if len(self.open_tags) > limits.MAX_NESTING:
            raise self.stream.error(limits.TOO_DEEP, self.parser.CurrentLineNumber)
        if len(self.open_tags) == 1 and tag != "mediawiki":
            raise self.stream.error(f"not a MediaWiki dump: it starts with <{tag}>")
        if tag == "page":
            self.fields, self.line = {}, self.parser.CurrentLineNumber
        elif (self.open_tags[-1], tag) in _FIELDS:
            self.fields[tag] = []
            self.parser.CharacterDataHandler = self.fields[tag].append
        self.open_tags.append(tag)

    def end(self, tag: str) -> None:
        self.open_tags.pop()
        self.parser.CharacterDataHandler = None
        if tag in ("page", "revision"):
            self.held = 0
        if tag == "page":
            self.ready.append(self.document())

    def document(self) -> Document:
        page = {name: "".join(pieces) for name, pieces in self.fields.items()}
        self.row += 1
        text = page.get("text", "")
        document = Document(self.source, "", page.get("id") or None, self.row, self.line, page.get("title"))
        if page.get("ns", "0").strip() != "0":
            document.skip = "not an article"
        elif "redirect" in page or _REDIRECT.match(text):
            document.skip = "redirect"
        else:
            document.text, document.strip = text, wikitext.strip
        return document


def read(stream: Stream, source: Source, options: ReadOptions) -> Iterator[Document]:
    pages = _Pages(stream, source)
    try:
        for text in stream.texts():
            pages.held += len(text)
            limits.check_length(pages.held, stream.place(pages.line), "a page")
            pages.parser.Parse(text)
            yield from pages.ready
            pages.ready.clear()
        pages.parser.Parse("", True)
        yield from pages.ready
    except expat.ExpatError as error:
        problem = f"not valid XML, or cut short ({expat.ErrorString(error.code)}); download it again"
        raise stream.error(problem, error.lineno) from None
