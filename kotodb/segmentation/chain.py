"""A semi-Markov conditional random field: a segmentation is as likely as exp(its segments' scores)."""

import numpy as np
from scipy import optimize

from kotodb.segmentation.features import LONGEST, Features

_RIDGE = 2.0
# Below this exp() gives subnormal numbers, which are very slow.
_NEGLIGIBLE = -40


def segment_probabilities(scores: np.ndarray, sizes: np.ndarray) -> tuple[np.ndarray, float]:
    """The band of each segment's probability, and the log of the sum over all segmentations."""
    order = np.argsort(-sizes, kind="stable")
    starts, sizes = (np.cumsum(sizes) - sizes)[order], sizes[order]
    windows, shares = np.arange(len(sizes)), np.zeros_like(scores)
    # All windows advance together; the longest come first, so those still going are a prefix.
    steps = [(place + 1, starts[sizes > place] + place) for place in range(sizes[0])]
    forward, reached = np.zeros((2, len(sizes), sizes[0] + 1))
    for end, rows in steps:
        span = min(end, LONGEST)
        paths = forward[: len(rows), end - span : end][:, ::-1] + scores[rows, :span]
        best = paths.max(axis=1, keepdims=True)
        odds = np.exp(np.maximum(paths - best, _NEGLIGIBLE), dtype=np.float32)
        total = odds.sum(axis=1, keepdims=True)
        shares[rows, :span] = odds / total
        forward[: len(rows), end] = (best + np.log(total))[:, 0]
    reached[windows, sizes] = 1
    for end, rows in reversed(steps):
        span = min(end, LONGEST)
        shares[rows] = part = shares[rows] * reached[: len(rows), end, None]
        reached[: len(rows), end - span : end] += part[:, :span][:, ::-1]
    return shares, float(forward[windows, sizes].sum())


def fit_weights(features: Features, segment_sizes: np.ndarray, prior: np.ndarray) -> np.ndarray:
    """The weights that make these segments likeliest, shrunk towards `prior` when there are few."""
    ends = np.cumsum(segment_sizes) - 1
    truth = np.zeros(features.bands.shape[1:], np.float32)
    truth[ends, segment_sizes - 1] = 1
    observed = features.totals(truth)

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        shares, log_total = segment_probabilities(features.scores(weights), features.sizes)
        drift = weights - prior
        value = log_total - observed @ weights + _RIDGE / 2 * drift @ drift
        return value, features.totals(shares) - observed + _RIDGE * drift

    # The features are strongly correlated. In axes scaled by the curvature a few steps are enough.
    at_prior, step = loss(prior)[1], 0.02
    curvature = np.array([loss(prior + step * axis)[1] - at_prior for axis in np.eye(len(prior))]) / step
    values, axes = np.linalg.eigh(curvature + curvature.T)
    axes /= np.sqrt(np.maximum(values / 2, _RIDGE))

    def scaled(point: np.ndarray) -> tuple[float, np.ndarray]:
        value, gradient = loss(prior + axes @ point)
        return value, gradient @ axes

    found = optimize.minimize(
        scaled, np.zeros(len(prior)), jac=True, method="BFGS", options={"gtol": 0.1, "maxiter": 20}
    )
    return prior + axes @ found.x
