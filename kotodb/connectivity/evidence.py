"""The measurements of a pair that the combined method weighs."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
from scipy import sparse

from kotodb.connectivity.bags import Bags
from kotodb.connectivity.embedding import order_parts
from kotodb.connectivity.lexicon import Lexicon
from kotodb.vectors import unit_rows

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
    (leading, _, _, first_cues), (_, following, appeal, second_cues) = map(order_parts, order)
    shared = sides[0] * sides[1]

    def repetition(*families: str) -> list[np.ndarray]:
        wanted = bags.among(*families)
        losses = [(side - shared) @ (lexicon.loss * wanted) for side in sides]
        gains = [shared @ (weights * wanted) for weights in (lexicon.gain, lexicon.burstiness)]
        return [*np.log1p(gains), *np.arcsinh(losses)]

    columns = {
        "repeated words": repetition("content", "other"),
        "repeated kanji": repetition("kanji"),
        "topic": [_cosines(*topic)],
        "word pairs": [_cosines(*pmi)],
        "shared documents": _shared_documents(lexicon, *sides),
        "sequence": [np.einsum("ij,ij->i", leading, following), appeal, *first_cues.T, *second_cues.T],
        "years": _years(bags.latest_year[first], bags.earliest_year[second]),
        "lengths": [np.log1p(bags.lengths[first]), np.log1p(bags.lengths[second])],
    }
    return {driver: np.column_stack(values) for driver, values in columns.items()}


def _cosines(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    return np.einsum("ij,ij->i", unit_rows(first), unit_rows(second))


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
