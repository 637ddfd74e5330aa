"""Umemura and Church's substring classes and their df(k), as array operations on a suffix array.

The suffixes that begin with a string are one interval of the suffix array. Strings with the same interval
occur in the same places, and are a class. `lcp[i]` is the length that suffixes i - 1 and i share.
"""

from dataclasses import dataclass

import numpy as np
from pydivsufsort import divsufsort, kasai

HIGHEST_K = 9
_PARAGRAPH_END = ord("\n")
_LOW_HALF = 2**32 - 1


@dataclass(frozen=True)
class Classes:
    """A class is the prefixes, `min_length` to `length` long, of the suffixes `first` to `first + cf`."""

    first: np.ndarray
    cf: np.ndarray
    min_length: np.ndarray
    length: np.ndarray
    df: np.ndarray
    """Row k - 1 has df(k)."""

    def __len__(self) -> int:
        return len(self.cf)

    def __getitem__(self, chosen: np.ndarray | slice) -> "Classes":
        return Classes(*(column[..., chosen] for column in vars(self).values()))


def sort_suffixes(characters: np.ndarray, max_length: int) -> tuple[np.ndarray, np.ndarray]:
    """The suffix array of code points that end in a line break, and `lcp` with a 0 at either end.

    No shared prefix passes the end of a paragraph, or `max_length`.
    """
    # Numbered densely, a character takes two bytes to sort instead of four.
    numbers = np.cumsum(np.bincount(characters) > 0) - 1
    symbols = numbers.astype(np.min_scalar_type(numbers[-1]))[characters]
    suffixes = divsufsort(symbols)
    ends = np.flatnonzero(characters == _PARAGRAPH_END).astype(np.int32)
    room = ends.repeat(np.diff(ends, prepend=-1)) - np.arange(len(characters), dtype=np.int32)
    lcp = np.zeros(len(characters) + 1, np.min_scalar_type(max_length))
    lcp[1:] = np.minimum(kasai(symbols, suffixes), room[suffixes]).clip(max=max_length)
    return suffixes, lcp


def count_classes(suffixes: np.ndarray, lcp: np.ndarray, document_sizes: np.ndarray, min_cf: int) -> Classes:
    """Every class with at least `min_cf` occurrences, which is 2 or more."""
    first, end, length = _intervals(lcp, min_cf)
    shallowest = _between_neighbours(suffixes, lcp, document_sizes)
    df = np.empty((HIGHEST_K, len(first)), np.int32)
    cdf = end - first
    for row in df:
        # cdf(k + 1) is the number of times that k + 1 successive suffixes of a document are all in the
        # interval, which they are exactly when the place of the lowest lcp among them is.
        places = np.bincount(shallowest[shallowest > _LOW_HALF] & _LOW_HALF, minlength=len(lcp))
        np.cumsum(places, out=places)
        next_cdf = places[end - 1] - places[first]
        del places
        row[:], cdf = cdf - next_cdf, next_cdf
        shallowest = np.minimum(shallowest[:-1], shallowest[1:])
    return Classes(first, end - first, np.maximum(lcp[first], lcp[end]).astype(np.int32) + 1, length, df)


def _intervals(lcp: np.ndarray, min_cf: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each class is found once, from the first place inside it where `lcp` is lowest."""
    first = _nearest(lcp, -1, np.greater)
    end = _nearest(lcp, 1, np.greater_equal)
    chosen = (lcp[first] < lcp) & (end - first >= min_cf)
    return first[chosen], end[chosen], lcp[chosen].astype(np.int32)


def _nearest(lcp: np.ndarray, step: int, is_passed: np.ufunc) -> np.ndarray:
    """For each place with a positive value, the nearest in one direction whose value is not passed over."""
    nearest = np.arange(len(lcp), dtype=np.int32)
    searching = nearest[lcp > 0]
    nearest[searching] += step
    while len(searching):
        searching = searching[is_passed(lcp[nearest[searching]], lcp[searching])]
        # Whatever the passed place has already passed can be skipped.
        nearest[searching] = nearest[nearest[searching]]
    return nearest


def _between_neighbours(suffixes: np.ndarray, lcp: np.ndarray, document_sizes: np.ndarray) -> np.ndarray:
    """The lowest lcp from each suffix to its document's next, as `lcp << 32 | place`; 0 after the last."""
    ranks = np.arange(len(document_sizes), dtype=np.int64).repeat(document_sizes) << 32
    ranks[suffixes] |= np.arange(len(suffixes), dtype=np.int32)
    ranks.sort()
    ranks = (ranks & _LOW_HALF).astype(np.int32)
    gaps = np.diff(ranks, append=np.int32(0))
    gaps[np.cumsum(document_sizes) - 1] = 0
    levels = np.frexp(gaps)[1].astype(np.int8)
    del gaps
    lowest = np.zeros(len(ranks), np.int64)
    # A sparse table, one level at a time: minima[i] covers `width` places from i.
    minima = lcp.astype(np.int64) << 32
    minima |= np.arange(len(lcp), dtype=np.int32)
    for level in range(1, levels.max() + 1):
        width = 2 ** (level - 1)
        asked = np.flatnonzero(levels == level)
        lowest[asked] = np.minimum(minima[ranks[asked] + 1], minima[ranks[asked + 1] + 1 - width])
        minima = np.minimum(minima[:-width], minima[width:])
    return lowest
