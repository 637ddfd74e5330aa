"""The stretches of a text that a cut may fall between, and what its layout says of each gap."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import IntEnum
from itertools import pairwise

import numpy as np

from kotodb.segmentation.model import Layout
from kotodb.text.normalize import LINE_BREAKS
from kotodb.text.sentences import split_sentences

_HEADING_LINE = re.compile(r"\s*[^\s。．、，「（・*-][^。．、，]{0,28}(?<![\s.!?！？」』）)…―])\s*")
_FULL_STOP = re.compile(r"[。．.！？!?」]\s*\Z")
# Where to cut a sentence that is over the limit, best first.
_PAUSES = [
    re.compile(f"(?s:.*){end}") for end in (f"[{LINE_BREAKS}]", r"[。、，,；;\s]", "[ぁ-ゖ](?=[^ぁ-ゖ])")
]
_USUAL_SEGMENT = 7
_CUTS_AT_BREAKS = 0.99


class Gap(IntEnum):
    """What comes before a unit."""

    SENTENCE = 0
    PARAGRAPH = 1
    BLANK_LINE = 2
    BEFORE_SHORT_LINE = 3
    AFTER_SHORT_LINE = 4
    BEFORE_HEADING = 5
    AFTER_HEADING = 6
    INSIDE_SENTENCE = 7


# Log-odds for a cut, beyond those of a paragraph break.
_BONUS = np.array([0, 0, 1, 2, -6, 8, -20, -6], np.float32)


@dataclass
class Units:
    starts: list[int] = field(default_factory=list)
    """The character at which each begins. It ends where the next begins."""
    prose: list[str] = field(default_factory=list)
    """Its words, to tokenize."""
    gaps: list[Gap] = field(default_factory=list)

    def add(self, start: int, prose: str, gap: Gap) -> None:
        self.starts.append(start)
        self.prose.append(prose)
        self.gaps.append(gap)

    def within(self, text: str, limit: int) -> "Units":
        """The same, with each unit over the limit in pieces."""
        units = Units()
        for (start, end), prose, gap in zip(
            pairwise([*self.starts, len(text)]), self.prose, self.gaps, strict=True
        ):
            for first, last in _pieces(text, start, end, limit):
                units.add(
                    first, prose[first - start : last - start], Gap.INSIDE_SENTENCE if first > start else gap
                )
        return units

    def layout(self) -> Layout:
        gaps = np.array(self.gaps, int)
        is_break = (gaps != Gap.SENTENCE) & (gaps != Gap.INSIDE_SENTENCE)
        rate = is_break[1:].sum() / max(len(gaps) - 1, 1)
        # Breaks say nothing when every gap has one, and too few of them cannot account for all cuts.
        at_breaks = max(min(rate * _USUAL_SEGMENT, _CUTS_AT_BREAKS), rate)
        bonus = _BONUS[gaps]
        if 0 < rate < 1:
            bonus += np.where(is_break, np.log(at_breaks / rate), np.log((1 - at_breaks) / (1 - rate)))
        if (blank := gaps == Gap.BLANK_LINE).any():
            bonus[blank] *= 1 - blank.sum() / (blank.sum() + (gaps[1:] == Gap.PARAGRAPH).sum())
        return Layout(bonus, np.full(len(gaps), 1 - at_breaks * (1 - rate), np.float32))


def plain_units(text: str) -> Units:
    """Sentences. A short line between two finished sentences is likely to be a heading."""
    sentences, paragraphs = split_sentences(text)
    units, start, after_short_line = Units(), 0, False
    for place, sentence in enumerate(sentences or [text]):
        before, gap, is_short_line = sentences[place - 1] if place else "", Gap.SENTENCE, False
        if not place or paragraphs[place] > paragraphs[place - 1]:
            gap = Gap.BLANK_LINE if before.count("\n", len(before.rstrip())) > 1 else Gap.PARAGRAPH
            is_short_line = bool(
                place + 1 < len(sentences)
                and paragraphs[place + 1] > paragraphs[place]
                and _HEADING_LINE.fullmatch(sentence)
                and (not place or _FULL_STOP.search(before))
                and _FULL_STOP.search(sentences[place + 1])
            )
        gap = Gap.BEFORE_SHORT_LINE if is_short_line else Gap.AFTER_SHORT_LINE if after_short_line else gap
        units.add(start, sentence, gap)
        start, after_short_line = start + len(sentence), is_short_line
    return units


def _pieces(text: str, start: int, end: int, limit: int) -> Iterator[tuple[int, int]]:
    while end - start > limit:
        # The last two pieces share what is left, so that the last is no scrap.
        reach = min(limit, (end - start) * 3 // 4 + 1)
        pauses = (pause.match(text, start + reach // 2, start + reach) for pause in _PAUSES)
        cut = next((found.end() for found in pauses if found), start + reach)
        yield start, cut
        start = cut
    yield start, end
