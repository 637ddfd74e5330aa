"""Cuts text into paragraphs and sentences without changing or losing a character."""

import re
from functools import cache

from kotodb.text.normalize import INVISIBLE, LINE_BREAKS, SPACES

_BRACKETS = {"「｢": "」｣", "『": "』", "（(": "）)"}
_NESTING = 3
_OPENERS = "".join(_BRACKETS)
_CLOSERS = "".join(_BRACKETS.values()) + "】〉》〕］\\]”’"
_MARKS = "。｡！？!?．."
_BLANK = SPACES + INVISIBLE
_ALNUM = "0-9A-Za-z０-９Ａ-Ｚａ-ｚ"
_JAPANESE = "ぁ-ヺー々一-鿿ｦ-ﾟ"


def _bracketed(openers: str, closers: str, depth: int = _NESTING) -> str:
    """A span closed on its own line. The bound on depth keeps unclosed brackets linear in time."""
    plain = f"[^{openers}{closers}{LINE_BREAKS}]++"
    inside = plain if depth == 1 else f"{plain}|{_bracketed(openers, closers, depth - 1)}"
    return f"[{openers}](?:{inside})*+[{closers}]"


_SPAN = "|".join(_bracketed(*pair) for pair in _BRACKETS.items())
_END = "|".join(
    [
        "[。｡]",
        # Not inside a URL or a name (Yahoo!JAPAN), nor before a quoting particle (本当？と聞いた).
        f"[！？!?](?![！？!?]*+(?:って|と(?:[言思聞叫尋、]|い[うっいわ])))(?!(?<=[{_ALNUM}].)[{_ALNUM}])",
        # Not in an ellipsis, a number (３．５) or an abbreviation (Ｕ．Ｓ．).
        f"(?<![．.])．(?![．.])(?!(?<=[{_ALNUM}].)[{_ALNUM}])(?<![^{_ALNUM}][Ａ-ＺA-Z].)",
        f"(?<=[{_JAPANESE}{_CLOSERS}])\\.(?![．.0-9a-z])",
        "(?<=[a-z]{3})\\.(?= +[A-Z])",
    ]
)
_LIST_NUMBER = "[0-9０-９]{1,3}[．.]"
# 「行く。」「帰る。」 is two sentences, but a particle or a comma carries one on: 「行く。」と言った。
_WHOLE_QUOTATION = f"(?:{_SPAN})(?<=[{_MARKS}].)(?![{_BLANK}]*+[ぁ-ゖ、，,､・{_MARKS}])"
_BODY = f"(?:[^{_MARKS}{_OPENERS}{LINE_BREAKS}]++|{_SPAN}|(?!{_END})[{_MARKS}{_OPENERS}])*+"
_SENTENCE = (
    f"[{_BLANK}{LINE_BREAKS}]*+(?=.)"
    f"(?:{_WHOLE_QUOTATION}|(?:{_LIST_NUMBER})?+{_BODY}[{_MARKS}{_CLOSERS}]*+)"
    f"((?:[{_BLANK}]*+(?:[{LINE_BREAKS}]|\\Z))*+)"
)


@cache
def _pattern() -> re.Pattern[str]:
    return re.compile(_SENTENCE)  # slow enough to leave until a process needs it


def split_sentences(text: str, max_paragraphs: int | None = None) -> tuple[list[str], list[int]]:
    """The sentences and the paragraph of each, counted from 1. A paragraph is a non-blank line.

    Joined, the sentences are the text: line breaks stay with the sentence before them, and
    indentation with the one after. Blank text has no sentences.
    """
    sentences: list[str] = []
    paragraphs: list[int] = []
    paragraph, start, next_sentence = 1, 0, _pattern().match
    while match := next_sentence(text, start):
        start = match.end()
        sentences.append(match[0])
        paragraphs.append(paragraph)
        if match[1]:
            if paragraph == max_paragraphs:
                break
            paragraph += 1
    return sentences, paragraphs
