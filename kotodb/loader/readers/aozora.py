"""Aozora Bunko's text files, without ruby, notes, headings, header or colophon."""

import re
from collections.abc import Iterator
from contextlib import suppress

from kotodb.loader.document import Document, ReadOptions, Source
from kotodb.loader.readers.stream import Stream

_LEGEND = re.compile(r"^-{10,} *\n\s*.{0,20}記号について.*\n(?:.*\n){0,80}?-{10,} *$", re.MULTILINE)
_END_OF_WORK = re.compile(r"(?<=にあたったのは、ボランティアの皆さんです。)")
_LONGEST_COLOPHON = 20_000
_COLOPHON = re.compile(r"\n(?:底本[：:]|翻訳の底本[：:]|［＃本文終わり］)")
_HEADER = re.compile(r"\s*+((?:[^\n。]{1,200}\n){1,6}?)[ \u3000]*\n")
_RUBY = re.compile(r"《[^《》\n]*》|｜(?=[^｜《\n]*《)")
_NOTE = re.compile(r"(※?)［＃((?:[^［］\n]|［[^［］\n]*］)*+)］")
_HEADING_BLOCK = re.compile(r"［＃ここから[大中小]見出し］(?s:.{0,500}?)［＃ここで[大中小]見出し終わり］")
# Run-in headings (同行, 窓) share their line with prose, which stays.
_HEADING_LINE = re.compile(r"(?:」は|［＃)[大中小]見出し］")
_JIS_POSITION = re.compile(r"(?<![\d-])([12])-(\d\d?)-(\d\d?)(?![\d-])")
_CODE_POINT = re.compile(r"U\+([0-9A-Fa-f]{4,5})")


def read(stream: Stream, source: Source, options: ReadOptions) -> Iterator[Document]:
    text = stream.text().replace("\r\n", "\n").replace("\r", "\n")
    # Works joined into one file would otherwise all pass for the first one's colophon.
    works = [work for work in _END_OF_WORK.split(text) if work.strip()]
    for row, work in enumerate(works, 1):
        header, body = _header_and_body(work)
        title, *credits = strip(header).split("\n")
        authors = [name for name in credits if not name.endswith("訳")]
        metadata = {"author": authors[-1]} if authors else {}
        number = row if len(works) > 1 else None
        yield Document(source, body, row=number, title=title or None, metadata=metadata, strip=strip)


def _header_and_body(work: str) -> tuple[str, str]:
    colophon = _COLOPHON.search(work, max(len(work) - _LONGEST_COLOPHON, 0))
    body = work[: colophon.start()] if colophon else work
    if legend := _LEGEND.search(body, endpos=10_000):
        body = f"{body[: legend.start()]}\n{body[legend.end() :]}"
    # An excerpt has neither, and starts with prose.
    if (legend or colophon) and (header := _HEADER.match(body)):
        return header[1], body[header.end() :]
    return "", body


def _noted_character(note: re.Match[str]) -> str:
    """A note after ※ describes a character that CP932 lacks. Any other note is layout."""
    if not note[1]:
        return ""
    with suppress(ValueError):
        if found := _CODE_POINT.search(note[2]):
            return chr(int(found[1], 16)).encode().decode()
        if found := _JIS_POSITION.search(note[2]):
            plane = b"\x8f" if found[1] == "2" else b""
            return (plane + bytes([0xA0 + int(found[2]), 0xA0 + int(found[3])])).decode("euc_jis_2004")
    if kana := re.match(r"小書き[平片]仮名(.)", note[2]):
        return kana[1]
    return "〓"


def strip(text: str) -> str:
    lines = _RUBY.sub("", _HEADING_BLOCK.sub("", text)).split("\n")
    prose = (_NOTE.sub(_noted_character, line).strip() for line in lines if not _HEADING_LINE.search(line))
    return "\n".join(filter(None, prose))
