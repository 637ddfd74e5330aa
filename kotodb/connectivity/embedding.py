"""Learns a vector for each feature, so that a sentence's sum of them picks out its true partner."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse
from scipy.special import expit

from kotodb.vectors import unit_rows, word_vectors

_TOPIC_DIMENSIONS = 192
_TOPIC_PASSES = 2
_TOPIC_SHARPNESS = 10
_ORDER_DIMENSIONS = 48
_ORDER_PASSES = 2


@dataclass(frozen=True)
class Layout:
    """Where the counted sentences stand, in reading order."""

    document: np.ndarray
    """Numbered from 0 without gaps."""
    paragraph: np.ndarray
    """Different for any two paragraphs of the corpus."""
    has_next: np.ndarray

    @cached_property
    def sizes(self) -> np.ndarray:
        return np.bincount(self.document)

    def by_document(self, matrix: sparse.csr_array) -> sparse.csr_array:
        """Sums the rows of each document."""
        rows, starts = np.arange(len(self.document), dtype=np.int32), np.r_[0, self.sizes.cumsum()]
        return sparse.csr_array((np.ones(len(rows), np.float32), rows, starts.astype(np.int32))) @ matrix


class _Learner:
    """AdaGrad on just the features of a batch, a random share of which is hidden each time."""

    def __init__(self, vectors: np.ndarray, rate: float, dropout: float, damping: float) -> None:
        self.vectors, self._rate, self._dropout = vectors, rate, dropout
        self.random = np.random.default_rng(0)
        self._squares = np.full(len(vectors), damping, np.float32)

    def encode(self, batch: sparse.csr_array) -> np.ndarray:
        batch.data *= (self.random.random(batch.nnz, np.float32) > self._dropout) / np.float32(
            1 - self._dropout
        )
        batch.eliminate_zeros()
        self._batch = batch
        return batch @ self.vectors

    def descend(self, gradient: np.ndarray) -> None:
        """Takes the gradient with respect to what `encode` last returned."""
        by_feature = self._batch.tocsc()
        used = np.flatnonzero(np.diff(by_feature.indptr))
        starts = np.append(by_feature.indptr[used], by_feature.indptr[-1])
        step = (
            sparse.csr_array((by_feature.data, by_feature.indices, starts), (len(used), len(gradient)))
            @ gradient
        )
        self._squares[used] += np.einsum("ij,ij->i", step, step)
        step *= (self._rate / np.sqrt(self._squares[used]))[:, None]
        self.vectors[used] -= step


def fit_topics(matrix: sparse.csr_array, idf: np.ndarray, layout: Layout) -> np.ndarray:
    """Vectors whose sums have a high cosine for nearby sentences, and a low one across documents.

    They start as the factors of the PMI between features and documents.
    """
    start = unit_rows(word_vectors(layout.by_document(matrix).T, _TOPIC_DIMENSIONS)[0])
    learner = _Learner(start, rate=0.2, dropout=0.3, damping=1e-6)
    weighted = sparse.csr_array((idf[matrix.indices], matrix.indices, matrix.indptr), matrix.shape)
    groups = _nearby_sentences(layout, learner.random)
    for batch in np.array_split(groups, len(groups) // 256 + 1):
        rows, half = batch.T.ravel(), 2 * len(batch)
        sums = learner.encode(weighted[rows])
        lengths = np.sqrt(np.einsum("ij,ij->i", sums, sums))[:, None] + 1e-6
        sums /= lengths
        odds = np.exp(_TOPIC_SHARPNESS * sums[:half] @ sums[half:].T)
        related = layout.document[rows[:half], None] == layout.document[rows[half:]]
        pull = _softmax_gradient(odds, *np.nonzero(related))
        gradient = np.vstack([pull @ sums[half:], pull.T @ sums[:half]])
        gradient -= sums * np.einsum("ij,ij->i", gradient, sums)[:, None]
        learner.descend(gradient / lengths)
    return learner.vectors * idf[:, None]


def _nearby_sentences(layout: Layout, random: np.random.Generator) -> np.ndarray:
    """Rows of four sentences from one document, each a few on from the last."""
    anchors = random.permutation(np.flatnonzero(layout.sizes[layout.document] > 1))
    anchors = anchors[: len(anchors) * _TOPIC_PASSES // 4 + 1, None]
    shape = len(anchors), 4
    steps = np.where(random.random(shape) < 0.4, 1, random.geometric(0.15, shape)).cumsum(axis=1)
    document = layout.document[anchors]
    first = (layout.sizes.cumsum() - layout.sizes)[document]
    return first + (anchors - first + steps) % layout.sizes[document]


def _softmax_gradient(odds: np.ndarray, rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
    """Each listed cell competes with the unlisted ones of its row, and again with those of its column."""
    wanted = odds[rows, columns]
    odds[rows, columns] = 0
    in_row, in_column = 1 / (wanted + odds.sum(axis=1)[rows]), 1 / (wanted + odds.sum(axis=0)[columns])
    row_weights = np.bincount(rows, in_row, len(odds)).astype(np.float32)
    odds *= row_weights[:, None] + np.bincount(columns, in_column, len(odds)).astype(np.float32)
    odds[rows, columns] = wanted * (in_row + in_column) - 2
    return odds


def fit_order(matrix: sparse.csr_array, layout: Layout, within_document: bool) -> np.ndarray:
    """Vectors for `order_parts`: a sentence picks its successor from the other paragraphs around it."""
    shape = matrix.shape[1], 2 * _ORDER_DIMENSIONS + 3
    start = np.random.default_rng(1).standard_normal(shape, np.float32) * 0.01
    learner = _Learner(start, rate=0.1, dropout=0.2, damping=1)
    ends = np.column_stack([layout.has_next, np.r_[False, layout.has_next[:-1]]])
    for number in range(_ORDER_PASSES):
        cuts = np.r_[0, np.arange(256 - 256 * number // _ORDER_PASSES, len(ends), 256), len(ends)]
        for batch in learner.random.permutation(len(cuts) - 1):
            rows = slice(cuts[batch], cuts[batch + 1])
            sums = learner.encode(matrix[rows])
            gradient = np.zeros_like(sums)
            leading, following, appeal, cues = order_parts(sums)
            to_leading, to_following, to_appeal, to_cues = order_parts(gradient)

            firsts = np.flatnonzero(layout.has_next[rows][:-1])
            truth = np.arange(len(firsts)), firsts + 1
            rivals = layout.paragraph[rows][firsts, None] != layout.paragraph[rows]
            if within_document:
                rivals &= layout.document[rows][firsts, None] == layout.document[rows]
            rivals[truth] = True
            logits = np.where(rivals, leading[firsts] @ following.T + appeal, -np.inf)
            error = np.exp(logits - logits.max(axis=1, keepdims=True))
            error /= error.sum(axis=1, keepdims=True)
            error[truth] -= 1

            to_leading[firsts] = error @ following
            to_following[:] = error.T @ leading[firsts]
            to_appeal[:] = error.sum(axis=0)
            to_cues[:] = 0.5 * (expit(cues) - ends[rows])
            learner.descend(gradient)
    return learner.vectors


def order_parts(sums: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
    """Views of a sentence's vector as the first of a pair, as the second, its appeal as any second, and
    the log odds that its paragraph goes on after it and began before it."""
    size = (sums.shape[1] - 3) // 2
    return sums[:, :size], sums[:, size:-3], sums[:, -3], sums[:, -2:]
