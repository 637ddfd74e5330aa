"""Word vectors from co-occurrence counts: a truncated SVD of the positive PMI matrix."""

from typing import Any

import numpy as np
from scipy import sparse

_SPARE_DIMENSIONS = 10
_POWER_ITERATIONS = 2
# Eigenvalues of a single-precision Gram matrix below this share of the largest are rounding error.
_NOISE = 1e-6


def word_vectors(counts: Any, dimensions: int, smoothing: float = 1.0) -> tuple[np.ndarray, np.ndarray]:
    """Vectors for the rows' words and for the columns' words; `left @ right.T` approximates their PPMI.

    Both are float32 and `dimensions` wide, with zeros where the matrix has no more rank, and for a word
    that has no positive PMI. The same matrix always gives the same vectors, but a permuted one only similar
    ones: order the words by their text.
    """
    return factorize(positive_pmi(counts, smoothing), dimensions)


def positive_pmi(counts: Any, smoothing: float = 1.0) -> sparse.csr_array:
    """max(0, PMI) of each cell. Column totals are raised to `smoothing`; below 1, rare words gain less."""
    matrix = sparse.csr_array(counts, dtype=np.float32, copy=True)
    matrix.sum_duplicates()
    matrix.eliminate_zeros()
    rows, columns = matrix.sum(axis=1, dtype=np.float64), matrix.sum(axis=0, dtype=np.float64) ** smoothing
    if matrix.nnz:
        matrix.data /= rows.astype(np.float32).repeat(np.diff(matrix.indptr))
        matrix.data /= (columns / columns.sum()).astype(np.float32)[matrix.indices]
        np.log(np.maximum(matrix.data, 1, out=matrix.data), out=matrix.data)
        matrix.eliminate_zeros()
    return matrix


def factorize(matrix: sparse.csr_array, dimensions: int) -> tuple[np.ndarray, np.ndarray]:
    """U and V of a randomized SVD, each scaled by the square roots of the singular values, largest first."""
    left, right = (np.zeros((size, dimensions), np.float32) for size in matrix.shape)
    if not matrix.nnz:
        return left, right
    transposed = matrix.T.tocsr()
    shape = matrix.shape[1], dimensions + _SPARE_DIMENSIONS
    sketch = np.random.default_rng(0).standard_normal(shape, np.float32)
    for _ in range(_POWER_ITERATIONS):
        basis = _singular(matrix @ sketch)[0]
        sketch, values, rotation = _singular(transposed @ basis)
    rank = min(dimensions, len(values))
    scale = np.sqrt(values[:rank])
    left[:, :rank] = basis @ (rotation[:, :rank] * scale)
    right[:, :rank] = sketch[:, :rank] * scale
    return left, right


def unit_rows(vectors: np.ndarray) -> np.ndarray:
    """Each row at length 1; a zero row stays zero."""
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return vectors / np.where(lengths > 0, lengths, 1)


def _singular(tall: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The SVD of a tall matrix, up to its rank. Its Gram matrix gives this several times faster than QR."""
    squares, rotation = np.linalg.eigh((tall.T @ tall).astype(np.float64))
    kept = np.flatnonzero(squares > squares[-1] * _NOISE)[::-1]
    values, rotation = np.sqrt(squares[kept]).astype(np.float32), rotation[:, kept].astype(np.float32)
    return tall @ (rotation / values), values, rotation
