"""Markdown as written: headings lead their section, and code and tables stay whole."""

import re
from functools import cache

from markdown_it import MarkdownIt

from kotodb.segmentation.units import Gap, Units
from kotodb.text.sentences import split_sentences

_LINE_END = re.compile(r"\r\n?|\n")
_WHOLE = ("heading_open", "fence", "code_block", "html_block", "table_open")
_MARKUP = re.compile(
    r"^[ \t>]*(?:(?:[-+*]|\d{1,9}[.)]|#{1,6})[ \t])?|\]\([^()\[\n]*\)|</?[a-zA-Z][^<>\n]*>|[*`~\[\]|]",
    re.MULTILINE,
)
_WRAP = re.compile(r"(?<=[!-~])(\s)|[\r\n]")
# What follows a full stop and still belongs to its sentence: a closing mark, or the end of the line.
_TAIL = re.compile(r"[*`~]*+[ \t]*+(?:\r\n?|\n)|\]\([^()\[\n]*\)")
# It takes the place of markup, so that offsets hold; the tokenizer drops it.
_NOTHING = "\u200b"


def markdown_units(text: str, body: str) -> Units:
    """`body` is the end of `text` that follows any front matter, with line feeds alone for line ends."""
    lines = [0, *(end.end() for end in _LINE_END.finditer(text))]
    lines = [*lines[len(lines) - 1 - body.count("\n") :], len(text)]
    units, covered, after_heading = Units(), 0, False
    for token in _parser().parse(body):
        if token.type not in (*_WHOLE, "paragraph_open") or not token.map or token.map[0] < covered:
            continue
        start, covered = lines[token.map[0]], token.map[1]
        prose = _MARKUP.sub(lambda markup: _NOTHING * len(markup[0]), text[start : lines[covered]])
        prose = _WRAP.sub(lambda wrap: " " if wrap[1] else _NOTHING, prose)
        is_heading = token.type == "heading_open"
        gap = Gap.AFTER_HEADING if after_heading else Gap.BEFORE_HEADING if is_heading else Gap.PARAGRAPH
        lead = 0
        for sentence in [prose] if token.type in _WHOLE else split_sentences(prose)[0]:
            if gap == Gap.SENTENCE and (tail := _TAIL.match(text, start, start + len(sentence) - 1)):
                lead = len(tail[0])
            units.add(start + lead, sentence[lead:], gap)
            start, gap, lead = start + len(sentence), Gap.SENTENCE, 0
        after_heading = is_heading
    if not units.starts:
        return Units([0], [""], [Gap.PARAGRAPH])
    units.prose[0], units.starts[0] = _NOTHING * units.starts[0] + units.prose[0], 0
    return units


@cache
def _parser() -> MarkdownIt:
    return MarkdownIt("commonmark", {"maxNesting": 100}).enable("table").disable("inline")
