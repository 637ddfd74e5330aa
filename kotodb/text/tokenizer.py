"""MeCab, driven so that no Python code runs for a token.

MeCab prints a key for each token: its surface, a tab, and its features. With a numbered dictionary the
entry's number stands for the features. Each distinct key is turned into a form once.
"""

import csv
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from kotodb.errors import KotodbError
from kotodb.text.dictionary import Dictionary
from kotodb.text.normalize import normalize, normalize_all

if TYPE_CHECKING:
    from kotodb.text.numbered_dictionary import SystemDictionary
    from kotodb.text.whole_words import WholeWords

UNKNOWN = "\t?"
"""Follows the surface in the key of a word that the dictionary lacks; its few features come next."""
END = "EOS\n"
"""The line that follows a sentence's keys."""

# MeCab is quadratic in a run of one kind of character and fails on huge input, so it gets pieces,
# cut after a comma or a space where there is one, else where hiragana ends.
_LONGEST_PIECE = 1000
_PIECE = re.compile(
    rf".{{1,{_LONGEST_PIECE}}}\Z|.{{500,{_LONGEST_PIECE}}}(?<=[。、, ])"
    rf"|.{{500,{_LONGEST_PIECE}}}(?<=[ぁ-ゖ])(?![ぁ-ゖ])|.{{{_LONGEST_PIECE}}}"
)
_FIELDS = 11  # UniDic's builds agree on the features up to orthBase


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
        dictionary = vocabulary.dictionary
        # MeCab prints its default layout a tenth faster than any other, so a load does without the mark.
        mark = "?" if self._whole_words or not dictionary.numbered_copy else ""
        layout = "-F", r"%m\t%H\n", "-U", rf"%m\t{mark}%H\n", "-B", "", "-E", r"EOS\n"
        self._parse = dictionary.tagger(*layout).parse

    def keys(self, sentence: str) -> list[str]:
        """One for each token."""
        return self.key_lines([sentence]).split("\n")[:-2]

    def key_lines(self, sentences: Sequence[str]) -> str:
        """A line for each token, and END after each sentence."""
        texts = normalize_all(sentences)
        if self._whole_words:
            return "".join(self._whole_words.keys(text, self._parse_any_length) + END for text in texts)
        if max(map(len, texts), default=0) > _LONGEST_PIECE:
            return "".join(self._parse_any_length(text) + END for text in texts)
        return "".join(map(self._parse, texts))

    def forms(self, keys: Sequence[str]) -> list[Form]:
        """What each key stands for."""
        return list(map(self._form, keys))

    def analyze(self, text: str) -> list[Form]:
        """The tokens of a short text, such as a word that the user typed."""
        return self.forms(self.keys(text))

    def check_dictionary(self) -> None:
        forms = Tokenizer(Vocabulary(self.vocabulary.dictionary)).analyze("帰った")
        if not forms or forms[0].word != "帰る":
            raise KotodbError(f"{self.vocabulary.dictionary.folder} does not have UniDic's fields")

    def _parse_any_length(self, text: str) -> str:
        """Without END."""
        if len(text) <= _LONGEST_PIECE:
            return self._parse(text).removesuffix(END)
        return "".join(map(self._parse_any_length, _PIECE.findall(text)))

    def _form(self, key: str) -> Form:
        surface, _, features = key.partition("\t")
        if features.isdecimal():
            features = self._system.features(surface, int(features))
        fields = features.lstrip("?").split(",", _FIELDS)
        if len(fields) <= _FIELDS or features.find('"', 0, len(features) - len(fields[-1])) >= 0:
            # Few entries are short or quote one of these fields, and splitting is much faster.
            fields = [*next(csv.reader([features.lstrip("?")])), *["*"] * _FIELDS][: _FIELDS + 1]
        pos, subpos, pos_detail, _, _, inflection, _, lemma, _, _, base, _ = fields
        word = surface if base == surface or base == "*" or not base else normalize(base)
        if lemma != word:
            # A gloss follows a hyphen: サーバー-server.
            lemma = normalize(lemma.partition("-")[0].strip("*")) or word
        word = self.vocabulary.synonyms.get(word, word)
        return Form(
            surface, word, pos, subpos.strip("*"), pos_detail.strip("*"), inflection.strip("*"), lemma
        )

    @cached_property
    def _system(self) -> "SystemDictionary":
        from kotodb.text.numbered_dictionary import SystemDictionary

        return SystemDictionary(self.vocabulary.dictionary)

    @cached_property
    def _whole_words(self) -> "WholeWords | None":
        synonyms = self.vocabulary.synonyms
        words = {*self.vocabulary.whole_words, *synonyms, *synonyms.values()}
        if not words:
            return None
        from kotodb.text.whole_words import WholeWords

        return WholeWords(words)
