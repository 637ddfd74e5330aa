"""Sentences as sparse rows of words, whether their tokens are stored or fresh from MeCab."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from kotodb.text.tokenizer import Form

_EDGE_TOKENS = 3


@dataclass(frozen=True)
class Sentences:
    vocabulary: list[str]
    """Words and part-of-speech tags, sorted, so that no sum depends on the order of loading."""
    words: sparse.csr_array
    """1 for each word of a sentence."""
    content: sparse.csr_array
    """The same for nouns, verbs and adjectives, less numerals and stop words."""
    opening: np.ndarray
    """The first few words of each sentence, then their tags."""
    closing: np.ndarray
    """The last few words."""

    @classmethod
    def of(
        cls, forms: Sequence[Form], tokens: np.ndarray, sizes: np.ndarray, stop_words: Collection[str]
    ) -> "Sentences":
        """`tokens` are places in `forms`, and `sizes` the number of tokens in each sentence."""
        # No word holds a space, so a tag cannot collide with one.
        tags = [f" {form.pos} {form.subpos} {form.pos_detail}" for form in forms]
        vocabulary = sorted({"", *tags, *(form.word for form in forms)})
        places = {word: place for place, word in enumerate(vocabulary)}
        word_of = np.array([*(places[form.word] for form in forms), 0], np.int32)
        tag_of = np.array([*map(places.get, tags), 0], np.int32)
        counted = np.array([is_content(form, stop_words) for form in forms], bool)[tokens]
        edges = np.r_[0, np.cumsum(sizes)]

        def rows(columns: np.ndarray, starts: np.ndarray) -> sparse.csr_array:
            shape = len(sizes), len(vocabulary)
            matrix = sparse.csr_array((np.ones(len(columns), np.float32), columns, starts), shape)
            matrix.sum_duplicates()
            matrix.data[:] = 1
            return matrix

        # A sentence too short to fill its edges gets the empty word, which ends both look-ups.
        steps, padded = np.arange(_EDGE_TOKENS), np.append(tokens, -1)
        first = padded[np.where(steps < sizes[:, None], edges[:-1, None] + steps, -1)]
        last = padded[np.where(steps < sizes[:, None], edges[1:, None] - 1 - steps, -1)]
        return cls(
            vocabulary,
            rows(word_of[tokens], edges.copy()),
            rows(word_of[tokens[counted]], np.r_[0, np.cumsum(counted, dtype=np.int32)][edges]),
            np.hstack([word_of[first], tag_of[first]]),
            word_of[last],
        )

    def __getitem__(self, rows: np.ndarray) -> "Sentences":
        parts = self.words[rows], self.content[rows], self.opening[rows], self.closing[rows]
        return Sentences(self.vocabulary, *parts)

    def __len__(self) -> int:
        return len(self.opening)


def is_content(form: Form, stop_words: Collection[str]) -> bool:
    return form.pos in ("名詞", "動詞", "形容詞") and form.subpos != "数詞" and form.word not in stop_words


def places_within(sizes: np.ndarray) -> np.ndarray:
    """Each item's place in its group, for groups that follow each other: sizes 2, 3 give 0, 1, 0, 1, 2."""
    return np.arange(sizes.sum()) - np.repeat(np.cumsum(sizes) - sizes, sizes)
