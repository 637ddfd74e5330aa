"""Turns evidence into a probability: logistic regression, plus one small hidden layer for interactions."""

from dataclasses import dataclass
from math import comb

import numpy as np
from scipy.special import expit

from kotodb.connectivity.evidence import Evidence

_HIDDEN = 32
_BATCH = 256
# Text unlike any that was tuned on must not send a measurement, and so the verdict, off the scale.
_MOST_DEVIATIONS = 5


@dataclass(frozen=True)
class Network:
    mean: np.ndarray
    scale: np.ndarray
    direct: np.ndarray
    inner: np.ndarray
    outer: np.ndarray

    def probabilities(self, evidence: Evidence) -> np.ndarray:
        return expit(self._log_odds(self._inputs(evidence)))

    def contributions(self, evidence: Evidence) -> dict[str, float]:
        """Shapley values for one pair: they add up to its log odds, starting from an average pair's."""
        drivers = len(evidence)
        known = np.arange(2**drivers)[:, None] >> np.arange(drivers) & 1
        widths = [values.shape[1] for values in evidence.values()]
        masks = np.column_stack([known.repeat(widths, axis=1), np.ones(len(known))])
        log_odds = self._log_odds(masks * self._inputs(evidence))
        shares = {"starting point": float(log_odds[0])}
        for place, driver in enumerate(evidence):
            without = np.flatnonzero(known[:, place] == 0)
            weights = [1 / (drivers * comb(drivers - 1, others)) for others in known[without].sum(axis=1)]
            shares[driver] = float((log_odds[without + 2**place] - log_odds[without]) @ weights)
        return shares

    def _inputs(self, evidence: Evidence) -> np.ndarray:
        values = (np.hstack(list(evidence.values())) - self.mean) / self.scale
        return np.column_stack([values.clip(-_MOST_DEVIATIONS, _MOST_DEVIATIONS), np.ones(len(values))])

    def _log_odds(self, inputs: np.ndarray) -> np.ndarray:
        # Not BLAS, whose last digit for a row depends on the rows beside it.
        hidden = np.maximum(np.einsum("ij,jk", inputs, self.inner.reshape(len(self.direct), -1)), 0)
        return (inputs * self.direct).sum(axis=1) + (hidden * self.outer).sum(axis=1)


def fit_network(evidence: Evidence, labels: np.ndarray) -> Network:
    """Minimizes log loss with Adam. The fewer the pairs, the more the weights are held toward zero."""
    random = np.random.default_rng(0)
    values = np.hstack(list(evidence.values()))
    width = values.shape[1] + 1
    inner = random.normal(0, 0.5 / width**0.5, (width, _HIDDEN))
    weights = direct, inner, outer = np.zeros(width), inner, random.normal(0, 0.1, _HIDDEN)
    network = Network(values.mean(axis=0), np.maximum(values.std(axis=0), 1e-3), *weights)
    inputs = network._inputs(evidence)
    steps = 400 + len(labels) // 25
    decay = 5e-4 + 10 / len(labels)
    moments = [(np.zeros_like(part), np.zeros_like(part)) for part in weights]
    for step, rows in enumerate(random.integers(len(labels), size=(steps, _BATCH))):
        batch = inputs[rows]
        hidden = np.maximum(batch @ inner, 0)
        error = (expit(batch @ direct + hidden @ outer) - labels[rows]) / _BATCH
        gradients = error @ batch, batch.T @ (np.outer(error, outer) * (hidden > 0)), error @ hidden
        for part, gradient, (mean, square) in zip(weights, gradients, moments, strict=True):
            gradient += decay * part
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient**2 - square)
            part -= 0.01 * (1 - step / steps) * mean / (np.sqrt(square / (1 - 0.99 ** (step + 1))) + 1e-8)
    return network
