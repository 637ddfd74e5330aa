"""Markdown: a document a file and a paragraph a block, with front matter as metadata."""

import html
import re
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING

from kotodb.loader.document import Document, ReadOptions, Source
from kotodb.loader.readers import columns
from kotodb.loader.readers.cells import cell_text
from kotodb.loader.readers.stream import Stream

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_FRONT_MATTER = re.compile(
    r"(---|\+\+\+)[ \t]*\n(?=[\w-]+ *[:=])((?:.*\n){1,200}?)(?:\1|\.\.\.)[ \t]*(?:\n|$)"
)
_FIELD = re.compile(r"^([\w-]+) *[:=](.*(?:\n[ -].*)*)", re.MULTILINE)
_TITLE = re.compile(r"\s*(?:# +(.+)|(.+)\n=+ *(?:\n|$))")
_HEADING = re.compile(r"^#{1,6} .*", re.MULTILINE)
_BLOCK_MARKUP = re.compile(r"\n(?:[ \t>#+=-]|\d+[.)])")
_INLINE_MARKUP = re.compile(r"[\\`*_\[<&|~]")
_TAG = re.compile(r"<!--(?s:.*?)(?:-->|$)|<(script|style|rt|rp)\b(?s:.*?)(?:</\1>|$)|</?[a-zA-Z][^<>]*>")
_WRAP_BETWEEN_WORDS = re.compile(r"\n(?<=[!-~]\n)(?=[!-~])")
_BLANK_LINE = re.compile(r"\n\s*\n")


def read(stream: Stream, source: Source, options: ReadOptions) -> Iterator[Document]:
    original = stream.text()
    text = original.replace("\r\n", "\n").replace("\r", "\n")
    fields = {}
    if front := _FRONT_MATTER.match(text):
        fields = {name: value for name, written in _FIELD.findall(front[2]) if (value := _value(written))}
        text = text[front.end() :]
    title = next((fields.pop(name) for name in columns.usual(fields, columns.TITLE_NAMES)), None)
    if title is None and (heading := _TITLE.match(text[:1000])):
        title = _inline((heading[1] or heading[2]).removesuffix(" #"))
    metadata = dict(zip(columns.metadata_names(fields), fields.values(), strict=True))
    yield Document(source, text, title=title or None, metadata=metadata, strip=strip, original=original)


def _value(written: str) -> str:
    """A field as typed, so that 007 keeps its zeros. A list becomes JSON, as from any other format."""
    first, *rest = map(str.strip, written.split("\n"))
    if first.startswith("[") and first.endswith("]"):
        items = first[1:-1].split(",")
    elif rest and not first and all(line.startswith("- ") for line in rest):
        items = [line[2:] for line in rest]
    else:
        return _unquote(_unwrap("\n".join([first.lstrip("|>-") if rest else first, *rest])))
    return cell_text([_unquote(item) for item in items if item.strip()])


def _unquote(text: str) -> str:
    text = text.strip()
    return text[1:-1] if text[:1] in "\"'" and text[:1] == text[-1:] else text


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark", {"maxNesting": 100}).enable(["table", "strikethrough"])


def _unwrap(text: str) -> str:
    """Japanese has no space where a line was wrapped."""
    if "\n" not in text:
        return text.strip()
    return _WRAP_BETWEEN_WORDS.sub(" ", "\n".join(map(str.strip, text.split("\n")))).replace("\n", "")


def _inline(text: str, references: dict[str, object] | None = None) -> str:
    if not _INLINE_MARKUP.search(text):
        return _unwrap(text)
    pieces = []
    for token in _parser().parseInline(_TAG.sub(_ruby_only, text), references)[0].children or []:
        if token.type == "text":
            # CommonMark leaves **「猫」**は alone, since no space follows the bracket.
            pieces.append(token.content.replace("**", ""))
        elif token.type == "code_inline":
            pieces.append(token.content)
        elif token.type in ("softbreak", "hardbreak"):
            pieces.append("\n")
    return _unwrap("".join(pieces))


def _ruby_only(tag: re.Match[str]) -> str:
    return "" if tag[1] in ("rt", "rp") else tag[0]


def _blocks(text: str) -> Iterator[str]:
    from markdown_it.token import Token

    tokens: list[Token] = []
    references: dict[str, object] = {}
    _parser().block.parse(text, _parser(), references, tokens)
    for before, token in zip([None, *tokens], tokens, strict=False):
        if token.type == "html_block":
            yield _unwrap(html.unescape(_TAG.sub("", token.content)))
        elif token.type == "inline" and before and before.type not in ("heading_open", "th_open"):
            yield _inline(token.content, references)


def strip(text: str) -> str:
    prose = _HEADING.sub("\n", text)
    # The parser steps through every character in Python, so plain paragraphs go around it.
    if _BLOCK_MARKUP.search("\n" + prose) or _INLINE_MARKUP.search(prose):
        return "\n".join(filter(None, _blocks(text)))
    return "\n".join(filter(None, map(_unwrap, _BLANK_LINE.split(prose))))
