"""The fitted segmenter: how likely nearby sentences are to share a segment."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy import special

from kotodb.segmentation.chain import segment_probabilities
from kotodb.segmentation.features import LONGEST, NAMES, Features, measure
from kotodb.segmentation.sentences import Sentences, places_within
from kotodb.segmentation.word_model import WordModel

REACH = 6
"""Sentences up to this far apart are compared."""

# A long text is judged in windows: each decides its core, and reads a margin on both sides.
_CORE, _MARGIN = 64, 24
_ROWS_AT_ONCE = 10_000
# The log-odds for each cut that granularity adds each time it grows e-fold.
_TOPIC_STEP, _SECTION_STEP = 6.0, 1.1


@dataclass(frozen=True)
class Weights:
    topics: np.ndarray
    """For a text that strings unrelated pieces together."""
    sections: np.ndarray
    """For a text on one subject."""
    gate: np.ndarray
    """The logistic regression that tells which of the two a window is."""


class Layout(NamedTuple):
    """What line breaks and headings say of the gap before each sentence."""

    bonus: np.ndarray
    """Log-odds for a cut."""
    trust_in_wording: np.ndarray
    """Wording predicts paragraph breaks, so it adds less where these are known."""


def separation(
    sentences: Sentences,
    sizes: np.ndarray,
    layout: Layout,
    words: WordModel,
    weights: Weights,
    granularity: float,
) -> np.ndarray:
    """`[j, d - 1]` is the probability of a cut between the sentences j - d and j of one text."""
    apart = np.zeros((len(sentences), REACH), np.float32)
    for rows, window_sizes, in_core in _windows(sizes):
        features = measure(sentences[rows], window_sizes, words)
        mixed = special.expit(weights.gate[0] + gate_features(features, weights.topics) @ weights.gate[1:])
        features.gaps[NAMES.index("wording") - len(features.bands)] *= layout.trust_in_wording[rows]
        shares = np.zeros((len(rows), LONGEST), np.float32)
        for kind, step, share in (
            (weights.topics, _TOPIC_STEP, mixed),
            (weights.sections, _SECTION_STEP, 1 - mixed),
        ):
            scores = features.scores(kind, layout.bonus[rows] + step * np.log(granularity))
            shares += segment_probabilities(scores, window_sizes)[0] * share.repeat(window_sizes)[:, None]
        apart[rows[in_core]] = _cut_within_reach(shares)[in_core]
    return apart


def gate_features(features: Features, topics: np.ndarray) -> np.ndarray:
    """For each window: how alike its sentences are, and how many sure and unsure changes of topic it has."""
    sizes = features.sizes
    cut = segment_probabilities(features.scores(topics), sizes)[0].sum(axis=1)
    sure, unsure = (np.add.reduceat(values, np.cumsum(sizes) - sizes) for values in (cut**2, cut * (1 - cut)))
    sure -= 1  # the window's end
    return np.c_[features.unity * 10, sure / sizes * 10, unsure / sizes * 10, sure / (sure + unsure + 0.5)]


def _cut_within_reach(shares: np.ndarray) -> np.ndarray:
    # From the segments that end at j, to those that pass through it: by how far back they start.
    through = shares.T.copy()
    for back in range(LONGEST - 2, -1, -1):
        through[back, :-1] += through[back + 1, 1:]
    return np.cumsum(through[:REACH], axis=0).T


def _windows(sizes: np.ndarray) -> Iterator[tuple[np.ndarray, np.ndarray, np.ndarray]]:
    """Groups of windows: their sentences, their sizes, and which of the sentences each decides."""
    counts = np.where(sizes > _CORE + 2 * _MARGIN, -(-sizes // _CORE), sizes > 0)
    size, count, number = sizes.repeat(counts), counts.repeat(counts), places_within(counts)
    offset = (np.cumsum(sizes) - sizes).repeat(counts)
    core_start, core_end = offset + size * number // count, offset + size * (number + 1) // count
    start = np.maximum(core_start - _MARGIN, offset)
    length = np.minimum(core_end + _MARGIN, offset + size) - start
    groups = np.flatnonzero(np.diff(np.cumsum(length) // _ROWS_AT_ONCE)) + 1
    for group in filter(len, np.split(np.arange(len(length)), groups)):
        window = group.repeat(length[group])
        rows = start[window] + places_within(length[group])
        yield rows, length[group], (core_start[window] <= rows) & (rows < core_end[window])
