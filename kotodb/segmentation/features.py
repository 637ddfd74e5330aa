"""The evidence for each candidate segment, in windows of sentences laid end to end.

A band has a row for each sentence and LONGEST columns: `band[j, d]` concerns the sentences j - d to j.
Cells that reach back past the start of a window mean nothing.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import special

from kotodb.segmentation.sentences import Sentences, places_within
from kotodb.segmentation.word_model import WordModel

LONGEST = 40
NAMES = (
    *("cohesion", "contrast", "own_words", "repetition", "log_length", "inverse_length"),
    *("cut", "short_text", "similarity", "overlap", "recalled", "introduced", "subject", "wording"),
)
_LENGTHS = np.arange(1, LONGEST + 1, dtype=np.float32)
_NEARBY = 3
# The Dirichlet prior's strength, in words: the lower, the more a repeated word counts.
_CONCENTRATION = 500


@dataclass(frozen=True)
class Features:
    sizes: np.ndarray
    """Sentences in each window."""
    bands: np.ndarray
    """Of whole segments, in the order of NAMES."""
    gaps: np.ndarray
    """Of the gap before each sentence, for the rest of NAMES."""
    unity: np.ndarray
    """For each window, the mean cosine of any two sentences, and of adjacent ones."""

    @cached_property
    def places(self) -> np.ndarray:
        return places_within(self.sizes)

    def scores(self, weights: np.ndarray, bonus: np.ndarray | float = 0) -> np.ndarray:
        """The band of segments' scores. `bonus` is added for a cut before each sentence."""
        # Not matrix products: BLAS's threads cost more than they save here, and much more on a busy machine.
        weights = weights.astype(np.float32)
        cuts = np.where(self.places > 0, np.einsum("f,fj", weights[len(self.bands) :], self.gaps) + bonus, 0)
        return np.einsum("f,fjd->jd", weights[: len(self.bands)], self.bands) + _at_start(cuts)

    def totals(self, shares: np.ndarray) -> np.ndarray:
        """Each feature summed over the segments, which count by their share in a band."""
        cuts = np.roll(shares.sum(axis=1), 1) * (self.places > 0)
        by_sentence = np.einsum("fjd,jd->fj", self.bands, shares), self.gaps * cuts
        return np.vstack(by_sentence).sum(axis=1, dtype=float)

    @classmethod
    def joined(cls, parts: list["Features"]) -> "Features":
        return cls(
            np.concatenate([part.sizes for part in parts]),
            np.concatenate([part.bands for part in parts], axis=1),
            np.concatenate([part.gaps for part in parts], axis=1),
            np.concatenate([part.unity for part in parts]),
        )


def measure(sentences: Sentences, sizes: np.ndarray, model: WordModel) -> Features:
    starts, size = np.cumsum(sizes) - sizes, sizes.repeat(sizes)
    vectors = model.sentence_vectors(sentences)
    cosines = _dot_products(vectors)
    mean = (np.add.reduceat(vectors, starts) / sizes[:, None].astype(np.float32)).repeat(sizes, axis=0)
    to_mean, mean_square = np.einsum("ij,ij->i", vectors, mean), np.einsum("ij,ij->i", mean, mean)
    centred = cosines - to_mean[:, None] - _at_start(to_mean) + mean_square[:, None]
    lengths = np.sqrt(np.maximum(centred[:, 0], 1e-3))
    centred /= lengths[:, None] * np.maximum(_at_start(lengths), 1e-3)

    words = _Occurrences(sentences, sizes, model)
    own_words, repetition = words.bands()
    wording = model.break_odds(sentences)
    inside = places_within(sizes) > 0
    gaps_in = np.maximum(sizes - 1, 1)

    def window_means(values: np.ndarray) -> np.ndarray:
        return np.add.reduceat(np.where(inside, values, 0), starts) / gaps_in

    bands = [_sum_length(cosines), _sum_length(centred), _sum_length(own_words), repetition]
    bands += [np.broadcast_to(values, cosines.shape) for values in (np.log(_LENGTHS), 1 / _LENGTHS)]
    gaps = [np.ones(len(size)), 10 / (size + 5), cosines[:, 1], *words.gaps()]
    gaps.append(wording - window_means(wording).repeat(sizes))
    all_pairs = (mean_square[starts] * sizes**2 - np.add.reduceat(cosines[:, 0], starts)) / (sizes * gaps_in)
    unity = np.c_[all_pairs, window_means(cosines[:, 1])]
    return Features(sizes, np.array(bands, np.float32), np.array(gaps, np.float32), unity)


class _Occurrences:
    """The content words of each sentence, ordered so that a word's uses in a window follow each other."""

    def __init__(self, sentences: Sentences, sizes: np.ndarray, model: WordModel) -> None:
        by_word = sentences.content.tocsc()
        word = np.arange(by_word.shape[1]).repeat(np.diff(by_word.indptr))
        self.row, self.rows = by_word.indices, len(sentences)
        window = np.arange(len(sizes)).repeat(sizes)[self.row]
        self.group = np.cumsum(np.diff(word * len(sizes) + window, prepend=-1) != 0)
        self.uses, self.window_size = np.bincount(self.group)[self.group], sizes[window]
        self.idf = model.idf[word]
        self.expected = _CONCENTRATION * (model.df[word] + 0.5) / (model.occurrences + 10 * _CONCENTRATION)

    def bands(self) -> tuple[np.ndarray, np.ndarray]:
        """Cosines on words that few other sentences of the window have, and each segment's log-likelihood
        ratio of a Dirichlet-multinomial, which expects repeats, to the corpus's word frequencies."""
        weight = self._unit(np.log((self.window_size + 1) / self.uses) * (self.uses > 1))
        cosines, repeats = np.zeros((2, self.rows, LONGEST))
        cosines[:, 0] = self._by_sentence(weight**2)
        later = np.arange(len(self.row))
        for back in range(1, LONGEST):
            later = later[later >= back]
            distance = self.row[later] - self.row[later - back]
            near = (self.group[later] == self.group[later - back]) & (distance < LONGEST)
            later = later[near]
            cells = self.row[later] * LONGEST + distance[near]
            np.add.at(cosines.ravel(), cells, weight[later] * weight[later - back])
            np.add.at(repeats.ravel(), cells, np.log1p(1 / (self.expected[later] + back - 1)))
        counts = np.bincount(self.row, minlength=self.rows)
        totals = np.cumsum(_at_start(counts), axis=1, dtype=int)
        n = np.arange(totals.max() + 1)
        cost = (
            special.gammaln(_CONCENTRATION + n) - special.gammaln(_CONCENTRATION) - n * np.log(_CONCENTRATION)
        )
        return cosines.astype(np.float32), (_over_pairs(repeats) - cost[totals]) / 10

    def gaps(self) -> list[np.ndarray]:
        """The tf-idf cosine with the sentence before, then the shares of each sentence's words that recall
        the last few sentences, that are new and go on in the next few, and that run through the window."""
        since = np.where(np.diff(self.group, prepend=0) == 0, np.diff(self.row, prepend=0), LONGEST)
        recalled, goes_on = since <= _NEARBY, np.roll(since, -1) <= _NEARBY
        kinds = recalled, goes_on & ~recalled, self.uses >= np.maximum(3, self.window_size / 5)
        weight, total = self._unit(self.idf), self._by_sentence(self.idf) + 5
        overlap = self._by_sentence(weight * np.roll(weight, 1) * (since == 1))
        return [overlap, *(self._by_sentence(self.idf * kind) / total for kind in kinds)]

    def _by_sentence(self, values: np.ndarray) -> np.ndarray:
        return np.bincount(self.row, values, self.rows)

    def _unit(self, weights: np.ndarray) -> np.ndarray:
        return weights / np.sqrt(self._by_sentence(weights**2) + 1e-12)[self.row]


def _at_start(values: np.ndarray) -> np.ndarray:
    """The band of each segment's first sentence's value."""
    padded = np.concatenate([np.zeros(LONGEST - 1), values], dtype=np.float32)
    return np.lib.stride_tricks.sliding_window_view(padded, LONGEST)[:, ::-1]


def _dot_products(vectors: np.ndarray) -> np.ndarray:
    padded = np.pad(vectors, ((LONGEST - 1, 0), (0, 0)))
    earlier = np.lib.stride_tricks.sliding_window_view(padded, LONGEST, axis=0)
    return np.ascontiguousarray((vectors[:, None] @ earlier)[:, 0, ::-1])


def _over_pairs(pairs: np.ndarray) -> np.ndarray:
    """From a value for each pair of sentences, the sum over the pairs within each segment."""
    sums = np.cumsum(pairs, axis=1, dtype=np.float32).T.copy()
    for back in range(1, LONGEST):
        sums[back, 1:] += sums[back - 1, :-1]
    return sums.T


def _sum_length(products: np.ndarray) -> np.ndarray:
    """From the dot products of sentences' vectors, the length of their sum in each segment."""
    return np.sqrt(np.maximum(_over_pairs(products * np.where(_LENGTHS > 1, 2, 1).astype(np.float32)), 0))
