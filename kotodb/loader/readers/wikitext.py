"""The prose of a wiki page, one paragraph a line.

Written with regular expressions because mwparserfromhell and wikitextparser each take longer than
tokenizing the result does. Unclosed markup costs linear time, and never the rest of the page.
"""

import html
import re

from kotodb.loader.readers import limits
from kotodb.loader.readers.wiki_templates import template_text

_DROPPED = (
    "ref|references|gallery|math|chem|ce|timeline|score|syntaxhighlight|source|pre|imagemap|graph|hiero"
    "|mapframe|maplink|inputbox|categorytree|templatedata|includeonly|table|rt|rp"
)
_ELEMENT = re.compile(rf"<(?:!--|({_DROPPED}|nowiki)(?:\s[^<>]*)?/?>)", re.IGNORECASE)
_CLOSINGS = {name: re.compile(rf"</{name}\s*>", re.IGNORECASE) for name in [*_DROPPED.split("|"), "nowiki"]}
_CLOSINGS[""] = re.compile("-->")
_ESCAPES = {ord(mark): f"&#{ord(mark)};" for mark in "[]{}|'<>=*:!_"}
# Most links are this simple, and splitting on them needs no Python call for each.
_SIMPLE_LINK = re.compile(r"\[\[(?:[^\[\]{}|:\n]*+\|)?+([^\[\]{}|:\n]++)\]\]")
_BRACKETS = re.compile(r"(\{\{|\}\}|\[\[|\]\](?!\](?!\])))")
_HIDDEN_LINK = re.compile(
    r"\s*(?:(?i:file|image|category|ファイル|画像|カテゴリ)\s*:|(?:[a-z]{2,3}(?:-[a-z]+)*|simple):[^|]*$)"
)
_EXTERNAL_LINK = re.compile(r"\[(?:https?:|ftp:|mailto:)?//[^\s\[\]]*+ *+([^\[\]\n]*+)\]")
_TAG = re.compile(
    r"</?(?:a|abbr|b|bdi|bdo|big|blockquote|br|caption|center|cite|code|data|dd|del|dfn|div|dl|dt|em|font|h\d|hr|i"
    rf"|ins|kbd|li|mark|noinclude|nowiki|ol|onlyinclude|p|poem|q|rb|ruby|s|samp|section|small|span|strike|strong"
    rf"|sub|sup|td|templatestyles|th|time|tr|tt|u|ul|var|wbr|{_DROPPED})(?:[\s/][^<>]*)?>",
    re.IGNORECASE,
)
_LINE_BREAK = re.compile(r"<[bB][rR] */?>")
_EMPHASIS = re.compile(r"''+")
_SWITCH = re.compile(r"__(?:[A-Z]+|目次\w{0,4}?)__")
_EMPTIED_BRACKETS = re.compile(r"[（(](?<![A-Za-z]\()[\s、,，;；:：/]*+[）)]|「」|『』")
_EMPTIED_ITEMS = re.compile(r"（[ 、,;；]++|[、,][ 、,;；]{0,20}+(?:）|(?<=[、,][、,]))")
_ENTITY = re.compile(r"&#?\w{1,10};")
# What stands above a list or table as its heading, without being marked as one.
_LABEL = re.compile(r"'''[^'。]*'''|[^。、.]{1,12}")
_STRANDED_STOP = re.compile(r"(?:\n *。)+")
_BACK_MATTER = re.compile(
    r"(?:脚注|注釈|註釈|注|註|出典|参考文献|参考資料|関連項目|関連文献|外部リンク|[・、とおよび]"
    r"|References|Notes|See also|External links|Further reading)+"
)


def unescape(text: str) -> str:
    # html.unescape alone would also turn the "&copy" of an address into ©.
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)


def _without_elements(text: str) -> str:
    """Removes comments and the elements that hold no prose, and disarms the markup in <nowiki>."""
    pieces, position = [], 0
    never_closed = set()
    while opening := _ELEMENT.search(text, position):
        pieces.append(text[position : opening.start()])
        position = opening.end()
        name = (opening[1] or "").casefold()
        if opening[0].endswith("/>") or name in never_closed or name not in _CLOSINGS:
            continue
        if closing := _CLOSINGS[name].search(text, position):
            if name == "nowiki":
                pieces.append(text[position : closing.start()].translate(_ESCAPES))
            position = closing.end()
        else:
            never_closed.add(name)
    return "".join([*pieces, text[position:]])


def _link_text(inside: str) -> str:
    if _HIDDEN_LINK.match(inside):
        return ""
    target, _, label = inside.partition("|")
    return label or target.lstrip(":")


def _without_brackets(text: str) -> str:
    """Replaces templates and links by what they show, innermost first."""
    pieces: list[str] = []
    opened: list[tuple[str, int]] = []
    parts = _BRACKETS.split("".join(_SIMPLE_LINK.split(text)))
    pieces.append(parts[0])
    for mark, following in zip(parts[1::2], parts[2::2], strict=True):
        if mark in ("{{", "[["):
            if len(opened) < limits.MAX_NESTING:
                opened.append((mark, len(pieces)))
        elif mark == "]]":
            if opened and opened[-1][0] == "[[":
                start = opened.pop()[1]
                pieces[start:] = [_link_text("".join(pieces[start:]))]
        else:
            while opened and opened[-1][0] == "[[":
                opened.pop()
            if opened:
                start = opened.pop()[1]
                pieces[start:] = [template_text("".join(pieces[start:]))]
        pieces.append(following)
    return "".join(pieces)


def _prose_lines(text: str) -> list[str]:
    lines: list[str] = []
    tables, back_matter_level = 0, 0
    after_label = False
    for line in text.split("\n"):
        if not (line := line.strip()):
            continue
        if after_label and line[0] in "*#:;{":
            lines.pop()
        after_label = False
        if line[0] == "=" and line[-1] == "=":
            level = len(line) - len(line.lstrip("="))
            if not back_matter_level or level <= back_matter_level:
                back_matter_level = level if _BACK_MATTER.fullmatch(line.strip("= \u3000")) else 0
            # A template may have closed a table unseen.
            tables = 0
        elif line.lstrip(": ").startswith("{|"):
            tables += 1
        elif line.startswith("|}"):
            tables = max(tables - 1, 0)
        elif tables or back_matter_level or line.startswith(("|", "!", "----")):
            continue
        elif line[0] not in "*#:;":
            lines.append(line)
            after_label = _LABEL.fullmatch(line) is not None
        elif "。" in line:
            # A list item without a sentence is a name or a link.
            lines.append(line.lstrip("*#:; "))
    return lines


def _tidy_item(found: re.Match[str]) -> str:
    return "）" if found[0][-1] == "）" else found[0][0]


def _rejoin_stop(found: re.Match[str]) -> str:
    return "\n" if found.string.endswith("。", 0, found.start()) else "。\n"


def strip(text: str) -> str:
    text = "\n".join(_prose_lines(_without_brackets(_without_elements(text))))
    text = "".join(_EXTERNAL_LINK.split(text))
    text = _TAG.sub("", _LINE_BREAK.sub(" ", text))
    text = _SWITCH.sub("", _EMPHASIS.sub("", text))
    # Dropped templates leave their punctuation behind: パリ（、巴里）.
    text = _EMPTIED_ITEMS.sub(_tidy_item, _EMPTIED_BRACKETS.sub("", text))
    text = _STRANDED_STOP.sub(_rejoin_stop, "\n" + text).removeprefix("。")
    return "\n".join(filter(None, map(str.strip, unescape(text).split("\n"))))
