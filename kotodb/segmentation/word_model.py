"""What a corpus teaches about each word: its topic, its rarity, and whether it hints at a new paragraph."""

from dataclasses import dataclass
from functools import cached_property
from hashlib import shake_128
from typing import Any

import numpy as np
from scipy import sparse, special
from scipy.sparse import linalg

from kotodb.segmentation.sentences import Sentences, places_within
from kotodb.vectors import unit_rows, word_vectors

DIMENSIONS = 192
_LARGEST_VOCABULARY = 40_000
_LONGEST_PASSAGE = 40
_CUE_GAPS = 80_000
_CUE_OCCURRENCES = 10
_CUE_RIDGE = 20.0
_SOLVER_STEPS = 8
_BYTE = 127
_UNKNOWN_STEP = 5


@dataclass(frozen=True)
class WordModel:
    vocabulary: list[str]
    passages: int
    occurrences: int
    """The sum of df over the corpus's words."""
    df: np.ndarray
    """Passages with each word."""
    vectors: np.ndarray
    """Directions, a byte for each dimension."""
    cues: np.ndarray
    """For each word and each place around a gap, what it adds to the log-odds of a paragraph break."""

    @cached_property
    def idf(self) -> np.ndarray:
        return np.log((self.passages + 2) / (self.df + 1)).astype(np.float32)

    def for_words(self, vocabulary: list[str]) -> "WordModel":
        """A row for each of these words, of zeros for one that is unknown."""
        places = np.array([self._places.get(word, -1) for word in vocabulary])
        known = places >= 0

        def chosen(values: np.ndarray) -> np.ndarray:
            rows = np.zeros((len(places), *values.shape[1:]), values.dtype)
            rows[known] = values[places[known]]
            return rows

        arrays = map(chosen, (self.df, self.vectors, self.cues))
        return WordModel(vocabulary, self.passages, self.occurrences, *arrays)

    def sentence_vectors(self, sentences: Sentences) -> np.ndarray:
        return unit_rows(sentences.content @ self._weighted_vectors)

    def break_odds(self, sentences: Sentences) -> np.ndarray:
        """How far the wording raises the log-odds of a paragraph break before each sentence."""
        rows = np.arange(len(sentences))
        return _gap_words(sentences, rows) @ self.cues.T.ravel()

    @cached_property
    def _places(self) -> dict[str, int]:
        return {word: place for place, word in enumerate(self.vocabulary)}

    @cached_property
    def _weighted_vectors(self) -> np.ndarray:
        # A word without a vector gets an arbitrary direction of its own, so that its repeats still count.
        vectors, unknown = self.vectors.copy(), np.flatnonzero(~self.vectors.any(axis=1))
        digests = b"".join(
            shake_128(self.vocabulary[word].encode()).digest(DIMENSIONS // 8) for word in unknown
        )
        bits = np.unpackbits(np.frombuffer(digests, np.uint8)).reshape(-1, DIMENSIONS)
        vectors[unknown] = np.where(bits, _UNKNOWN_STEP, -_UNKNOWN_STEP)
        return vectors * self.idf[:, None]


def fit_words(sentences: Sentences, documents: list[np.ndarray]) -> WordModel:
    """Factors the matrix of words by passages; no cues yet. A document is its rows of `sentences`."""
    rows = np.concatenate([np.zeros(0, int), *documents])
    sizes = np.array(list(map(len, documents)), int)
    passage = np.cumsum(places_within(sizes) % _LONGEST_PASSAGE == 0) - 1
    shape = passage.max(initial=-1) + 1, len(sentences)
    counts = sparse.csr_array((np.ones(len(rows), np.float32), (passage, rows)), shape) @ sentences.content
    counts.data = np.log1p(counts.data)
    df = np.bincount(counts.indices, minlength=counts.shape[1]).astype(np.int32)
    frequent = np.argsort(-df, kind="stable")[:_LARGEST_VOCABULARY]
    kept = np.sort(frequent[df[frequent] > 1])
    directions = unit_rows(word_vectors(counts[:, kept].T, DIMENSIONS)[0])
    # What all words share says nothing of a topic.
    directions -= (df[kept] / max(df[kept].sum(), 1)).astype(np.float32) @ directions
    vectors = np.zeros((len(df), DIMENSIONS), np.int8)
    vectors[kept] = np.rint(unit_rows(directions) * _BYTE)
    cues = np.zeros((len(df), 0), np.float32)
    return WordModel(sentences.vocabulary, int(shape[0]), int(df.sum()), df * (df > 1), vectors, cues)


def fit_cues(sentences: Sentences, rows: np.ndarray, starts_paragraph: np.ndarray) -> np.ndarray:
    """Regresses paragraph breaks on the wording around the gaps before these rows."""
    rows = rows[:_CUE_GAPS]
    design, outcome = _gap_words(sentences, rows), starts_paragraph[rows]
    cues = np.zeros(design.shape[1], np.float32)
    if outcome.any() and not outcome.all():
        seen = np.flatnonzero(np.bincount(design.indices, minlength=len(cues)) >= _CUE_OCCURRENCES)
        cues[seen] = fit_logistic(design[:, seen], outcome, _CUE_RIDGE, steps=2)[1:]
    return cues.reshape(-1, len(sentences.vocabulary)).T


def fit_logistic(design: Any, outcome: np.ndarray, ridge: float, steps: int) -> np.ndarray:
    """The intercept and the weights, by Newton's method."""
    ones = sparse.csr_array(np.ones((len(outcome), 1), np.float32))
    design = sparse.hstack([ones, sparse.csr_array(design, dtype=np.float32)], format="csr")
    weights, shape = np.zeros(design.shape[1], np.float32), (design.shape[1],) * 2
    squares, transposed = design.power(2).T, design.T
    for _ in range(steps):
        chance = special.expit(design @ weights)
        variance = chance * (1 - chance)
        curvature = linalg.LinearOperator(
            shape, lambda v, d=variance: transposed @ (d * (design @ v)) + ridge * v, dtype=np.float32
        )
        scale = sparse.diags_array(1 / (squares @ variance + ridge))
        slope = transposed @ (outcome - chance) - ridge * weights
        weights += linalg.cg(curvature, slope, M=scale, maxiter=_SOLVER_STEPS)[0]
    return weights


def _gap_words(sentences: Sentences, rows: np.ndarray) -> sparse.csr_array:
    """A row for the gap before each of these sentences, and a column for each place and word."""
    edges = np.hstack([sentences.opening[rows], sentences.closing[rows - 1], sentences.opening[rows - 1, :2]])
    places, width = edges.shape[1], len(sentences.vocabulary)
    columns = (edges + width * np.arange(places)).ravel()
    at_edges = sparse.csr_array(
        (np.ones(edges.size, np.float32), columns, np.arange(len(rows) + 1) * places),
        (len(rows), places * width),
    )
    return sparse.hstack([at_edges, sentences.words[rows] / 2, sentences.words[rows - 1] / 2], format="csr")
