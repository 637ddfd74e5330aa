"""The text in which substrings are counted: each paragraph, folded as it is for the tokenizer."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import groupby
from operator import itemgetter

from kotodb.database import Database
from kotodb.store import plain_errors
from kotodb.text.normalize import LINE_BREAKS, normalize

_ROWS_AT_ONCE = 5_000
_LETTERS_IN_A_PATTERN = 6
# Private use: folding leaves it alone, and nothing combines with it.
_INERT = "\U000f0000"
# Past this many, a pattern costs more than it saves.
_MOST_PATTERNS = 50
# Looking through all of Unicode would take longer than the search. Unified ideographs and private use
# never change; Hangul syllables and the higher planes are rare enough to let through.
_CHANGING_BLOCKS = range(0x3400), range(0xA000, 0xAC00), range(0xF900, 0x10000)
_ALWAYS_MATCHED = r"\x{ac00}-\x{d7ff}\x{10000}-\x{10ffff}"


def folded_documents(db: Database, containing: Sequence[str] = ()) -> Iterator[list[str]]:
    """Each document's paragraphs. Given folded strings, it may skip the paragraphs that have none of them."""
    pattern = "|".join(map(_unfolded_pattern, containing)) if len(containing) <= _MOST_PATTERNS else ""
    cursor = db.store.execute(*db.compile("substrings/paragraphs", pattern=pattern))

    def rows() -> Iterator[tuple[int, str]]:
        with plain_errors():
            while batch := cursor.fetchmany(_ROWS_AT_ONCE):
                yield from batch

    for _, paragraphs in groupby(rows(), itemgetter(0)):
        yield [normalize(text) for _, text in paragraphs]


def fold_typed(string: str) -> str:
    """As `normalize`, but a space at either end stays, and so does a line break, which no paragraph has."""
    lines = re.split(f"[{LINE_BREAKS}]", string)
    return "\n".join(normalize(_INERT + line + _INERT)[1:-1] for line in lines)


def _unfolded_pattern(folded: str) -> str:
    """Matches some sentence, as written, of every paragraph that has the string once it is folded.

    No sentence ends between two letters, so it looks for the longest run of them, in any spelling.
    """
    letters = max(re.findall(r"[^\W_]+", folded), key=len, default="")[:_LETTERS_IN_A_PATTERN]
    return ".*".join(map(_spellings, letters))


@cache
def _spellings(letter: str) -> str:
    """A class of the characters that folding can turn into this letter, or into its unaccented base."""
    base = unicodedata.normalize("NFD", letter)[0]
    sources = (source for source, folded in _folded_characters() if base in folded)
    return "[" + "".join(f"\\x{{{ord(source):x}}}" for source in (letter, *sources)) + _ALWAYS_MATCHED + "]"


@cache
def _folded_characters() -> list[tuple[str, str]]:
    """Each character that may change, and what folding makes of it, decomposed."""
    characters = [chr(code) for block in _CHANGING_BLOCKS for code in block]
    folded = unicodedata.normalize("NFD", normalize(_INERT.join(characters)))
    return list(zip(characters, folded.split(_INERT), strict=True))
