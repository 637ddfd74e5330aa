"""Takeda and Umemura's splitting: the pieces with the highest summed log of df(2)/df(1).

All phrases are split in step, so the loops run over a phrase's length, not over the corpus.
"""

import re
import unicodedata
from collections.abc import Callable

import numpy as np

from kotodb.substrings.classes import Classes

MIN_DF2 = 3
"""With fewer repeating documents, adaptation is too noisy to go by."""
LONGEST_PIECE = 20
LONGEST_PHRASE = 200
# Particles repeat in nearly every document; uncapped, they would cost nothing to cut out of a name.
_HIGHEST_ADAPTATION = 0.5
# Scores are whole numbers, so that ties are exact.
_SCALE = 10_000
_RARE_CHARACTER = -100 * _SCALE
_SCRIPTS = re.compile("([0-9])|([A-Za-z])|([ァ-ヺー])|([々一-鿿])")
_DIGIT, _NO_SCRIPT = 1, 0


def split(characters: np.ndarray, suffixes: np.ndarray, classes: Classes) -> tuple[np.ndarray, ...]:
    """Each distinct piece of two or more characters: its place in `classes`, its length, and its uses.

    A use counts only if the piece stands free: not after a digit (代当主), and with neither cut inside a
    run of kanji, katakana, Latin letters or digits (子内親王).
    """
    usable = np.flatnonzero((classes.df[1] >= MIN_DF2) & (classes.min_length <= LONGEST_PIECE))
    if not len(usable):
        return usable, usable, usable
    classes = classes[usable]
    starts, ends = _phrases(characters)
    owners, lengths = _best_pieces(starts, ends, classes, *_tree(suffixes, classes))
    is_cut = np.zeros(len(characters), bool)
    while len(starts):
        is_cut[starts] = True
        starts = starts + lengths[starts]
        starts, ends = starts[starts < ends], ends[starts < ends]
    scripts = _for_each(characters, _script)
    is_edge = np.r_[True, (scripts[1:] != scripts[:-1]) | (scripts[1:] == _NO_SCRIPT)]
    cuts = np.flatnonzero(is_cut & is_edge & (lengths > 1))
    cuts = cuts[is_edge[cuts + lengths[cuts]] & (scripts[cuts - 1] != _DIGIT)]
    pieces, uses = np.unique(owners[cuts] * np.int64(LONGEST_PIECE + 1) + lengths[cuts], return_counts=True)
    owners, lengths = np.divmod(pieces, LONGEST_PIECE + 1)
    return usable[owners], lengths, uses


def _phrases(characters: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The starts and ends of the runs of letters and digits. A very long run is several phrases."""
    is_letter = _for_each(characters, lambda character: unicodedata.category(character)[0] in "LMN") > 0
    starts, ends = np.flatnonzero(np.diff(is_letter, prepend=False)).reshape(-1, 2).T
    parts = (ends - starts - 1) // LONGEST_PHRASE + 1
    starts = starts.repeat(parts) + _counting(parts) * LONGEST_PHRASE
    return starts, np.minimum(ends.repeat(parts), starts + LONGEST_PHRASE)


def _tree(suffixes: np.ndarray, classes: Classes) -> tuple[np.ndarray, np.ndarray]:
    """The longest class at each place in the text, and the next shorter one of each class; -1 for none."""
    by_suffix = np.full(len(suffixes), -1, np.int32)
    parents = np.empty(len(classes), np.int32)
    for min_length in range(1, LONGEST_PIECE + 1):
        level = np.flatnonzero(classes.min_length == min_length).astype(np.int32)
        first, cf = classes.first[level], classes.cf[level]
        parents[level] = by_suffix[first]
        by_suffix[first.repeat(cf) + _counting(cf)] = level.repeat(cf)
    by_place = np.empty_like(by_suffix)
    by_place[suffixes] = by_suffix
    return by_place, parents


def _best_pieces(
    starts: np.ndarray, ends: np.ndarray, classes: Classes, longest: np.ndarray, parents: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """For each place, the class and length of the first piece in the best split of the rest of its phrase.

    Of equally good first pieces, the longest wins.
    """
    adaptation = np.minimum(classes.df[1] / classes.df[0], _HIGHEST_ADAPTATION)
    scores = np.rint(np.log(adaptation) * _SCALE).astype(np.int32)
    totals = np.zeros(len(longest) + 1, np.int32)
    owners = longest.copy()
    lengths = np.ones(len(longest), np.uint8)
    for rest in range(1, LONGEST_PHRASE + 1):
        starts, ends = starts[ends - starts >= rest], ends[ends - starts >= rest]
        if not len(starts):
            break
        places = ends - rest
        # At a phrase's end, `totals` may belong to the next phrase.
        totals[places] = _RARE_CHARACTER + (totals[places + 1] if rest > 1 else 0)
        places = places[longest[places] >= 0]
        totals[places] = np.iinfo(np.int32).min
        owner = longest[places]
        length = classes.length[owner].clip(max=LONGEST_PIECE)
        while len(places):
            total = scores[owner] + np.where(length < rest, totals.take(places + length, mode="clip"), 0)
            better = np.flatnonzero((total > totals[places]) & (length <= rest))
            at = places[better]
            totals[at], owners[at], lengths[at] = total[better], owner[better], length[better]
            owner = np.where(length > classes.min_length[owner], owner, parents[owner])
            places, owner, length = places[length > 1], owner[length > 1], length[length > 1] - 1
    return owners, lengths


def _for_each(characters: np.ndarray, describe: Callable[[str], int]) -> np.ndarray:
    """Calls `describe` once for each distinct character."""
    table = np.bincount(characters)
    table[table > 0] = [describe(chr(code)) for code in np.flatnonzero(table)]
    return table.astype(np.uint8)[characters]


def _script(character: str) -> int:
    match = _SCRIPTS.match(character)
    return (match and match.lastindex) or _NO_SCRIPT


def _counting(sizes: np.ndarray) -> np.ndarray:
    """0 to size - 1 for each size, joined."""
    return np.arange(sizes.sum(), dtype=np.int32) - (np.cumsum(sizes, dtype=np.int32) - sizes).repeat(sizes)
