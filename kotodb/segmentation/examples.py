"""Texts whose segments are known without labels, because they are spliced from the corpus's documents.

A document is an array of sentence numbers, and so is each run of a spliced text.
"""

from collections.abc import Iterator

import numpy as np

from kotodb.segmentation.features import LONGEST

Spliced = list[np.ndarray]

_RUN_SIZES = (3, 12)
_MOST_RUNS = 10
_LONGEST_TEXT = 100
_MEAN_SECTION = 6


def unrelated_runs(documents: list[np.ndarray], random: np.random.Generator) -> Iterator[Spliced]:
    """Runs of sentences from different documents. Each document is used once."""
    runs = []
    for document in documents:
        size = int(random.integers(*_RUN_SIZES, endpoint=True))
        if len(document) >= size:
            runs.append(excerpt(document, size, random))
    while len(runs) > 1:
        count = random.integers(2, _MOST_RUNS, endpoint=True)
        yield runs[-count:]
        del runs[-count:]


def shuffled_sections(
    documents: list[np.ndarray], starts_paragraph: np.ndarray, random: np.random.Generator
) -> Iterator[Spliced]:
    """Runs of whole paragraphs from one document, not neighbours there. The opening stays first."""
    for document in documents:
        if len(document) < 4 * _MEAN_SECTION:
            continue
        breaks = np.flatnonzero(starts_paragraph[document[1:]]) + 1
        if not len(breaks):
            breaks = np.arange(1, len(document))
        chosen = breaks[random.random(len(breaks)) * len(breaks) < len(document) / _MEAN_SECTION]
        runs = [run for run in np.split(document, chosen)[::2] if len(run) <= LONGEST]
        runs[1:] = [runs[place + 1] for place in random.permutation(max(len(runs) - 1, 0))[: _MOST_RUNS - 1]]
        if fitting := np.searchsorted(np.cumsum(list(map(len, runs))), _LONGEST_TEXT):
            yield runs[:fitting]


def untouched(documents: list[np.ndarray], random: np.random.Generator) -> Iterator[Spliced]:
    """Documents as they are, to tell from spliced ones."""
    for document in documents:
        if len(document) >= 3 * _RUN_SIZES[0]:
            yield [excerpt(document, min(len(document), _LONGEST_TEXT), random)]


def excerpt(document: np.ndarray, size: int, random: np.random.Generator) -> np.ndarray:
    start = random.integers(len(document) - size + 1)
    return document[start : start + size]
