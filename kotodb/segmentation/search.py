"""The exact search for one text's cuts, in time linear in its sentences."""

from bisect import bisect_left
from collections import deque
from itertools import chain, pairwise

import numpy as np

from kotodb.segmentation.model import REACH

# Without it a cut could land between two likely places, on one that is out of the question.
_DOUBT_WEIGHT = 0.02
# What a size limit's cut costs beyond its log-odds, when the piece before it has 1, 2... sentences.
_SCRAP_COST = np.array([3, 1.2, 0.6, 0.3, 0.1, 0])
_ROWS_AT_ONCE = 10_000


def best_cuts(apart: np.ndarray, offsets: list[int], max_chars: int | None) -> list[int]:
    """The first sentence of each segment, then the number of sentences.

    The cuts minimize the expected number of nearby pairs of sentences that are wrongly joined or parted.
    A segment over the limit is then divided where cuts are likeliest. `offsets` has the character at
    which each sentence starts, then the text's length; no sentence is over the limit.
    """
    count = len(apart)
    if count == 1:
        return [0, 1]
    doubt = -np.log(np.maximum(apart[:, 0], 1e-12))
    # costs[b, n - 1] is for a cut before b that ends a segment of n sentences, or of REACH or more.
    costs = np.zeros((count + 1, REACH), np.float32)
    for distance in range(1, min(REACH + 1, count)):
        loss = (0.5 - apart[distance:, distance - 1]) / REACH
        # A parted pair is charged once, to the first cut between its sentences.
        for back in range(1, distance + 1):
            costs[back : back + len(loss), back - 1] += loss
    costs = np.cumsum(costs, axis=1)
    costs[:-1] += _DOUBT_WEIGHT * doubt[:, None]
    cuts = cheapest_cuts(costs, [0] * (count + 1))
    if max_chars is None:
        return cuts
    limited = [0]
    for start, end in pairwise(cuts):
        edges = offsets[start : end + 1]
        if edges[-1] - edges[0] <= max_chars:
            limited.append(end)
            continue
        earliest = [bisect_left(edges, edge - max_chars) for edge in edges]
        costs = np.append(doubt[start:end] + 1, 0)[:, None] + _SCRAP_COST
        limited += [start + cut for cut in cheapest_cuts(costs, earliest)[1:]]
    return limited


def cheapest_cuts(costs: np.ndarray, earliest: list[int]) -> list[int]:
    """The cheapest cuts from 0 to the last row, where a segment that ends at b starts at `earliest[b]` or
    later. Its cost is `costs[b, length - 1]`, and the last column serves every greater length."""
    width = costs.shape[1]
    totals, previous = [0.0], [0]
    far: deque[int] = deque()  # starts at least `width` back, cheapest first
    blocks = (costs[row : row + _ROWS_AT_ONCE].tolist() for row in range(1, len(costs), _ROWS_AT_ONCE))
    for end, by_length in enumerate(chain.from_iterable(blocks), 1):
        if end >= width:
            while far and totals[far[-1]] > totals[end - width]:
                far.pop()
            far.append(end - width)
        while far and far[0] < earliest[end]:
            far.popleft()
        best, best_start = (totals[far[0]] + by_length[-1], far[0]) if far else (float("inf"), 0)
        for start in range(max(end - width + 1, earliest[end]), end):
            if (total := totals[start] + by_length[end - start - 1]) < best:
                best, best_start = total, start
        totals.append(best)
        previous.append(best_start)
    cuts = [len(costs) - 1]
    while cuts[-1]:
        cuts.append(previous[cuts[-1]])
    return cuts[::-1]
