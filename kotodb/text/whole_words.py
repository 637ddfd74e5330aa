"""Keeps the user's words in one token each."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable
from itertools import accumulate

from ahocorasick_rs import AhoCorasick

from kotodb.text.tokenizer import UNKNOWN

# MeCab reads this in a kept word's place, so that the neighbours are parsed as they would be beside a
# noun. Normalized text has no full-width letters, and a lone character cannot be split.
_STAND_IN = "Ｘ"
_STAND_IN_KEY = re.compile(f"^{_STAND_IN}\t.*", re.MULTILINE)
_NOUN = "名詞,固有名詞,一般"
_SURFACE = re.compile("^[^\t]+", re.MULTILINE)
_ONE_LATIN_WORD_OR_NUMBER = re.compile("[A-Za-z]{2}|[0-9]{2}")
_HIRAGANA = re.compile("[ぁ-ゖ]")


class WholeWords:
    def __init__(self, words: Iterable[str]) -> None:
        self._finder = AhoCorasick(sorted(words))

    def keys(self, text: str, parse: Callable[[str], str]) -> str:
        """As `parse(text)`, with each listed word one token. The leftmost wins, then the longest."""
        matches = self._finder.find_matches_as_indexes(text, overlapping=True)
        plain = parse(text)
        if not matches:
            return plain
        tokens = _Tokens(text, plain)
        spans, taken = [], 0
        for _, start, end in sorted(matches, key=lambda match: (match[1], -match[2])):
            if start >= taken and not tokens.is_accident(start, end):
                taken = end
                if not tokens.is_one_word(start, end):
                    spans.append((start, end))
        if not spans:
            return plain
        edges = [0, *(edge for span in spans for edge in span), len(text)]
        between = (text[start:end].strip() for start, end in zip(edges[::2], edges[1::2], strict=True))
        kept = (text[start:end] + UNKNOWN + _NOUN for start, end in spans)
        return _STAND_IN_KEY.sub(lambda _: next(kept), parse(f" {_STAND_IN} ".join(between)))


class _Tokens:
    """MeCab's own reading of a sentence, by character offset."""

    def __init__(self, text: str, keys: str) -> None:
        self._text = text
        self._keys = keys.split("\n")
        self._lengths = list(map(len, _SURFACE.findall(keys)))
        self._starts = list(accumulate(self._lengths, initial=0))
        if " " in text:
            offsets = [offset for offset, character in enumerate(text) if character != " "]
            self._starts = [offsets[start] for start in self._starts[:-1]]

    def is_one_word(self, start: int, end: int) -> bool:
        first, last, known = self._around(start)
        return known and (first, last) == (start, end)

    def is_accident(self, start: int, end: int) -> bool:
        """Whether the characters only happen to spell the word: 京都府 in 東京都府中市, AI in MAIL."""
        if any(edge and _ONE_LATIN_WORD_OR_NUMBER.match(self._text, edge - 1) for edge in (start, end)):
            return True
        first, last, known = self._around(start)
        if not known:
            return False
        inside_longer_word = last >= end and last - first > end - start
        # MeCab often glues a particle to an unfamiliar name, so a cut after hiragana is not suspicious.
        return inside_longer_word or (first < start and not _HIRAGANA.match(self._text, start - 1))

    def _around(self, offset: int) -> tuple[int, int, bool]:
        token = bisect_right(self._starts, offset) - 1
        start = self._starts[token]
        return start, start + self._lengths[token], UNKNOWN not in self._keys[token]
