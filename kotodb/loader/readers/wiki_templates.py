"""What the templates that stand inside sentences on Japanese Wikipedia show. All others show nothing."""

import re

_FIRST_ARGUMENT = re.compile(
    r"仮リンク|ill2?|illm|.*範囲2?|要出典|lang-.*|ipa.*|en|de|fr|es|it|pt|nl|ru|el|la|zh|ko|ピン音|unicode"
    r"|jis(2004|90)フォント|補助漢字フォント|拡張漢字b?|small(er)?|big|larger?|su[bp]|nowrap|nobr|underline|[ubi]"
    r"|math|mvar|ruby|ルビ|読み|inline-block|ilq|下げ核|高線|傍点|[cs]?quot(e|ation)|blockquote|indent|和暦|val"
)
_LAST_ARGUMENT = re.compile(r"r?t?l?-?lang|transl|interlang|color|font ?color|fontsize|resize|拡張漢字")
_WITH_READING = re.compile(r"読み仮名.*")
_LITERALS = {"nbsp": " ", "!": "&#124;", "=": "&#61;", "ndash": "–", "mdash": "—", "'": "&#39;"}
_NAMED = re.compile(r"\s*([\w -]{1,30})=")


def template_text(inside: str) -> str:
    name, _, rest = inside.partition("|")
    name = name.strip().lower()
    if name.startswith("formatnum:"):
        return name.removeprefix("formatnum:")
    if not rest:
        return _LITERALS.get(name, "")
    if _LAST_ARGUMENT.fullmatch(name):
        return "".join(_arguments(rest)[1:][-1:])
    if _FIRST_ARGUMENT.fullmatch(name):
        label = re.search(r"\|\s*label\s*=([^|]+)", inside)
        return label[1].strip() if label else "".join(_arguments(rest)[:1])
    if _WITH_READING.fullmatch(name):
        word, *readings = _arguments(rest) or [""]
        return f"{word}（{'、'.join(filter(None, readings))}）"
    if name == "convert":
        return "".join(_arguments(rest)[:2])
    return ""


def _arguments(text: str) -> list[str]:
    """The unnamed ones, with those that are named by their number."""
    arguments = []
    for argument in text.split("|"):
        named = _NAMED.match(argument)
        if named is None or named[1].strip().isdecimal():
            arguments.append(argument[named.end() if named else 0 :].strip())
    return arguments
