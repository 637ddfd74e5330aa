"""The measurements of a pair that the combined method weighs."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
from scipy import sparse

from kotodb.connectivity.bags import Bags
from kotodb.connectivity.embedding import order_parts
from kotodb.connectivity.lexicon import Lexicon

Evidence = dict[str, np.ndarray]
"""For each driver, a row for each pair and a column for each of its measurements."""

_PAIRS_AT_ONCE = 2_500


def measure(bags: Bags, lexicon: Lexicon, first: np.ndarray, second: np.ndarray, jobs: int) -> Evidence:
    batches = np.array_split(np.arange(len(first)), len(first) // _PAIRS_AT_ONCE + 1)
    with ThreadPoolExecutor(jobs) as pool:
        parts = list(pool.map(lambda rows: _measure(bags, lexicon, first[rows], second[rows]), batches))
    return {driver: np.vstack([part[driver] for part in parts]) for driver in parts[0]}


def _measure(bags: Bags, lexicon: Lexicon, first: np.ndarray, second: np.ndarray) -> Evidence:
    sides = bags.matrix[first], bags.matrix[second]
    topic, order, pmi = (
        [side[:, columns] @ vectors for side in sides] for columns, vectors in lexicon.spaces.values()
    )
    shared = sides[0] * sides[1]

    def repetition(*families: str) -> list[np.ndarray]:
        wanted = bags.among(*families)
        losses = [(side - shared) @ (lexicon.loss * wanted) for side in sides]
        gains = [shared @ (weights * wanted) for weights in (lexicon.gain, lexicon.burstiness)]
        return [*np.log1p(gains), *np.arcsinh(losses)]

    columns = {
        "repeated words": repetition("content", "other"),
        "repeated kanji": repetition("kanji"),
        "repeated style": [*repetition("tag"), *repetition("edge")],
        "topic": _likeness(*topic),
        "word pairs": _likeness(*pmi),
        "shared documents": _shared_documents(lexicon, *sides),
        "sequence": _sequence(*order),
        "years": _years(bags.latest_year[first], bags.earliest_year[second]),
    }
    return {driver: np.column_stack(values) for driver, values in columns.items()}


def _likeness(first: np.ndarray, second: np.ndarray) -> list[np.ndarray]:
    """The cosine, and the lengths, which say how far to trust it."""
    lengths = np.linalg.norm(first, axis=1), np.linalg.norm(second, axis=1)
    return [_dots(first, second) / np.maximum(lengths[0] * lengths[1], 1e-12), *np.log1p(lengths)]


def _sequence(first: np.ndarray, second: np.ndarray) -> list[np.ndarray]:
    """How well the second follows the first, and the reverse, and whether they would fit the same places."""
    (leads, follows, appeal, cues), (then_leads, then_follows, then_appeal, then_cues) = map(
        order_parts, (first, second)
    )
    return [
        *(_dots(leads, then_follows), _dots(then_leads, follows), appeal, then_appeal, *cues.T, *then_cues.T),
        *_likeness(leads, then_follows),
        *(_likeness(leads, then_leads)[0], _likeness(follows, then_follows)[0]),
    ]


def _dots(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    return np.einsum("ij,ij->i", first, second)


def _shared_documents(lexicon: Lexicon, *sides: sparse.csr_array) -> list[np.ndarray]:
    """Whether a search for each sentence finds the same counted documents. Squaring favours the best hits."""
    hits = [side @ lexicon.documents for side in sides]
    for found in hits:
        found.data **= 2
    overlap = (hits[0] * hits[1]).sum(axis=1)
    for found in hits:
        found.data **= 2
    cosines = overlap / np.maximum(np.sqrt(hits[0].sum(axis=1)) * np.sqrt(hits[1].sum(axis=1)), 1e-12)
    return [np.sqrt(cosines), np.log(cosines + 1e-3)]


def _years(earlier: np.ndarray, later: np.ndarray) -> list[np.ndarray]:
    """A narrative moves forward, in small steps."""
    step = later - earlier
    return [
        ~np.isnan(earlier),
        ~np.isnan(later),
        ~np.isnan(step),
        step < 0,
        np.log1p(abs(np.nan_to_num(step))),
    ]
