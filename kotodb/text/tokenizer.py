"""MeCab, driven so that no Python code runs for a token.

MeCab prints a short key for each token: its surface, context ids and cost, which together fix the
dictionary entry. Features cost far more to print, so they are looked up once for each distinct key.
"""

import csv
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from kotodb.errors import KotodbError
from kotodb.text.dictionary import Dictionary
from kotodb.text.normalize import normalize

if TYPE_CHECKING:
    from kotodb.text.whole_words import WholeWords

_KEY = r"%m\t%phl\t%phr\t%pw"
UNKNOWN = "\t?"
"""Follows the surface in the key of a word that the dictionary lacks; its few features come next."""

# MeCab is quadratic in a run of one kind of character and fails on huge input, so it gets pieces,
# cut after a comma or a space where there is one, else where hiragana ends.
_LONGEST_PIECE = 1000
_PIECE = re.compile(
    rf".{{1,{_LONGEST_PIECE}}}\Z|.{{500,{_LONGEST_PIECE}}}(?<=[。、, ])"
    rf"|.{{500,{_LONGEST_PIECE}}}(?<=[ぁ-ゖ])(?![ぁ-ゖ])|.{{{_LONGEST_PIECE}}}"
)
_LOOKUPS_AT_ONCE = 200
_INFLECTION, _LEMMA, _ORTH_BASE = 5, 7, 10


class Form(NamedTuple):
    """A word as it appears in text."""

    surface: str
    word: str
    pos: str
    subpos: str
    """UniDic's second level, such as 固有名詞 or 数詞; empty when it has none."""
    pos_detail: str
    """Its third level, such as 人名 or 助数詞可能."""
    inflection: str
    lemma: str


@dataclass(frozen=True)
class Vocabulary:
    """Everything that decides what the words of a text are."""

    dictionary: Dictionary = field(default_factory=Dictionary)
    whole_words: Sequence[str] = ()
    synonyms: Mapping[str, str] = field(default_factory=dict)
    """Variant to the word that it is counted as."""


class Tokenizer:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        tagger = vocabulary.dictionary.tagger("-F", _KEY + r"\n", "-U", r"%m\t?%H\n", "-B", "", "-E", "")
        self._parse = tagger.parse

    def keys(self, sentence: str) -> str:
        """One line for each token of a sentence."""
        text = normalize(sentence)
        if self._whole_words:
            return self._whole_words.keys(text, self._parse_any_length)
        return self._parse_any_length(text)

    def forms(self, keys: Sequence[str]) -> list[Form]:
        """What each key stands for."""
        entries = self._entries({key.partition("\t")[0] for key in keys if UNKNOWN not in key})
        features = csv.reader(entries.get(key) or key.partition(UNKNOWN)[2] for key in keys)
        return [self._form(key.partition("\t")[0], row) for key, row in zip(keys, features, strict=True)]

    def analyze(self, text: str) -> list[Form]:
        """The tokens of a short text, such as a word that the user typed."""
        return self.forms(self.keys(text).split("\n")[:-1])

    def check_dictionary(self) -> None:
        keys = self._parse("帰った").split("\n")[:-1]
        if not keys or Tokenizer(Vocabulary(self.vocabulary.dictionary)).forms(keys)[0].word != "帰る":
            raise KotodbError(f"{self.vocabulary.dictionary.folder} does not have UniDic's fields")

    def _parse_any_length(self, text: str) -> str:
        if len(text) <= _LONGEST_PIECE:
            return self._parse(text)
        return "".join(map(self._parse, _PIECE.findall(text)))

    def _entries(self, surfaces: Iterable[str]) -> dict[str, str]:
        """The features of every dictionary entry spelled like one of these, by key."""
        constraints = [f"{surface}\t*\n" for surface in surfaces]
        entries: dict[str, str] = {}
        for start in range(0, len(constraints), _LOOKUPS_AT_ONCE):
            request = "".join(constraints[start : start + _LOOKUPS_AT_ONCE]) + "EOS\n"
            lines = self._all_entries.parse(request).split("\n")
            # Of entries with one key MeCab always picks the same, and it lists that one last.
            entries.update(zip(lines[::2], lines[1::2], strict=False))
        return entries

    def _form(self, surface: str, features: list[str]) -> Form:
        fields = ["" if value == "*" else value for value in features[: _ORTH_BASE + 1]]
        fields += [""] * (_ORTH_BASE + 1 - len(fields))
        base = fields[_ORTH_BASE]
        word = surface if base in ("", surface) else normalize(base)
        # A gloss follows a hyphen: サーバー-server.
        lemma = fields[_LEMMA].partition("-")[0] or word
        return Form(
            surface,
            self.vocabulary.synonyms.get(word, word),
            fields[0],
            fields[1],
            fields[2],
            fields[_INFLECTION],
            word if lemma == word else normalize(lemma),
        )

    @cached_property
    def _all_entries(self) -> Any:
        # Partial parsing holds each surface to one token; all-morphs lists every entry that fits.
        options = ("--all-morphs", "--partial", "-F", _KEY + r"\n%H\n", "-U", r"\n\n", "-B", "", "-E", "")
        return self.vocabulary.dictionary.tagger(*options)

    @cached_property
    def _whole_words(self) -> "WholeWords | None":
        synonyms = self.vocabulary.synonyms
        words = {*self.vocabulary.whole_words, *synonyms, *synonyms.values()}
        if not words:
            return None
        from kotodb.text.whole_words import WholeWords

        return WholeWords(words)
