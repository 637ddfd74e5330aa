import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from scipy import sparse

from kotodb.vectors import positive_pmi, unit_rows, word_vectors

small_counts = arrays(np.int64, array_shapes(min_dims=2, max_dims=2, max_side=7), elements=st.integers(0, 9))


def plain_ppmi(counts):
    expected = np.zeros(counts.shape)
    for (row, column), n in np.ndenumerate(counts):
        if n:
            ratio = n * counts.sum() / (counts[row].sum() * counts[:, column].sum())
            expected[row, column] = max(0, math.log(ratio))
    return expected


@given(small_counts)
def test_ppmi_equals_its_definition(counts):
    assert positive_pmi(sparse.coo_array(counts)).toarray() == pytest.approx(plain_ppmi(counts), abs=1e-5)


@given(small_counts)
def test_enough_dimensions_reproduce_a_tiny_matrix(counts):
    left, right = word_vectors(sparse.csr_array(counts), 8)
    assert (left.shape, right.shape) == ((counts.shape[0], 8), (counts.shape[1], 8))
    assert left @ right.T == pytest.approx(plain_ppmi(counts), abs=1e-2)


def test_an_empty_matrix_gives_no_vectors():
    left, right = word_vectors(sparse.csr_array((0, 0)), 4)
    assert left.shape == right.shape == (0, 4)


def test_few_dimensions_come_close_to_the_exact_truncation_and_repeat():
    topics = np.arange(300) % 6
    counts = np.random.default_rng(1).poisson(np.where(topics[:, None] == topics, 3, 0.2))
    exact = plain_ppmi(counts)
    least_error = np.linalg.norm(np.linalg.svd(exact, compute_uv=False)[6:])
    left, right = word_vectors(sparse.csr_array(counts), 6)
    assert np.linalg.norm(exact - left @ right.T) < 1.01 * least_error
    assert np.array_equal(left, word_vectors(sparse.csr_array(counts), 6)[0])


def test_unit_rows_leaves_a_zero_row():
    assert unit_rows(np.array([[3.0, 4.0], [0.0, 0.0]])).tolist() == [[0.6, 0.8], [0, 0]]
