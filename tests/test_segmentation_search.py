"""The segmenter's mathematics, against enumeration and plain Python."""

import math
from collections import Counter
from itertools import combinations, pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kotodb.segmentation import model
from kotodb.segmentation.chain import fit_weights, segment_probabilities
from kotodb.segmentation.features import LONGEST, NAMES, Features, measure
from kotodb.segmentation.search import best_cuts, cheapest_cuts
from kotodb.segmentation.sentences import Sentences
from kotodb.segmentation.word_model import DIMENSIONS, WordModel, fit_logistic
from kotodb.text.tokenizer import Form

seeds = st.integers(0, 10_000).map(np.random.default_rng)


def segmentations(count):
    for size in range(count):
        for inner in combinations(range(1, count), size):
            yield [0, *inner, count]


@given(seeds, st.integers(1, 9), st.integers(1, 9))
def test_the_cheapest_cuts_equal_enumeration(random, count, longest):
    costs = random.normal(size=(count + 1, 3))
    allowed = [cuts for cuts in segmentations(count) if max(np.diff(cuts)) <= longest]
    best = min(allowed, key=lambda cuts: sum(costs[b, min(b - a, 3) - 1] for a, b in pairwise(cuts)))
    assert cheapest_cuts(costs, [max(0, end - longest) for end in range(count + 1)]) == best


@settings(max_examples=30)
@given(seeds, st.integers(2, 9))
def test_the_best_cuts_minimize_the_expected_wrong_pairs(random, count):
    apart = random.uniform(0.01, 1, (count, model.REACH))

    def loss(cuts):
        pairs = [(i, j) for i, j in combinations(range(count), 2) if j - i <= model.REACH]
        wrong = sum(abs(any(i < cut <= j for cut in cuts) - apart[j, j - i - 1]) for i, j in pairs)
        return wrong / 2 / model.REACH - 0.02 * sum(math.log(apart[cut, 0]) for cut in cuts[1:-1])

    assert best_cuts(apart, list(range(count + 1)), None) == min(segmentations(count), key=loss)


@settings(max_examples=30)
@given(seeds, st.lists(st.integers(1, 8), min_size=1, max_size=3))
def test_probabilities_equal_enumeration(random, sizes):
    scores = random.normal(size=(sum(sizes), LONGEST)).astype(np.float32)
    shares, log_total = segment_probabilities(scores, np.array(sizes))
    apart, first = model._cut_within_reach(shares), 0
    for size in sizes:
        odds = {
            tuple(cuts): math.exp(sum(scores[first + b - 1, b - a - 1] for a, b in pairwise(cuts)))
            for cuts in segmentations(size)
        }
        log_total -= math.log(sum(odds.values()))
        for i, j in combinations(range(size), 2):
            if j - i <= model.REACH:
                parted = sum(value for cuts, value in odds.items() if any(i < cut <= j for cut in cuts))
                assert apart[first + j, j - i - 1] == pytest.approx(parted / sum(odds.values()), abs=1e-4)
        first += size
    assert log_total == pytest.approx(0, abs=1e-3)


@settings(max_examples=15)
@given(seeds)
def test_segment_features_equal_their_definitions(random):
    forms = [Form(word, word, "名詞", "", "", "", word) for word in "abcdefghij"]
    texts = [random.integers(10, size=random.integers(6)) for _ in range(14)]
    sentences = Sentences.of(forms, np.concatenate(texts), np.array(list(map(len, texts))), {"j"})
    width = len(sentences.vocabulary)
    vectors = random.integers(-99, 99, (width, DIMENSIONS), np.int8)
    words = WordModel(sentences.vocabulary, 50, 900, np.arange(width), vectors, np.zeros((width, 13)))
    features = dict(zip(NAMES, measure(sentences, np.array([5, 9]), words).bands, strict=False))
    bags = [{sentences.vocabulary.index(forms[token].word) for token in text if token != 9} for text in texts]
    sums = [
        sum((vectors[word] * math.log(52 / (word + 1)) for word in bag), np.zeros(DIMENSIONS)) for bag in bags
    ]
    units = np.array([vector / (np.linalg.norm(vector) or 1) for vector in sums])
    centred = units - units[5:].mean(axis=0)
    centred /= np.linalg.norm(centred, axis=1, keepdims=True)
    for start, end in combinations(range(5, 15), 2):
        counts, ratio = Counter(), 0
        for word in (word for bag in bags[start:end] for word in bag):
            share = (word + 0.5) / 5900
            ratio += math.log((counts[word] + 500 * share) / (counts.total() + 500) / share)
            counts[word] += 1
        expected = [np.linalg.norm(rows[start:end].sum(axis=0)) for rows in (units, centred)] + [ratio / 10]
        found = [features[name][end - 1, end - start - 1] for name in ("cohesion", "contrast", "repetition")]
        assert found == pytest.approx(expected, abs=2e-3)


def test_fitting_recovers_the_odds_of_cuts():
    random = np.random.default_rng(0)
    sizes, hint = np.full(300, 20), random.normal(size=6000)
    is_cut = (random.random(6000) < 1 / (1 + np.exp(1 - 2 * hint))) | (np.arange(6000) % 20 == 0)
    features = Features(sizes, np.zeros((0, 6000, LONGEST), np.float32), np.array([hint * 0 + 1, hint]), None)
    segments = np.diff(np.r_[np.flatnonzero(is_cut), 6000])
    inside = features.places > 0
    regression = fit_logistic(hint[inside, None], is_cut[inside], ridge=2, steps=10)
    assert regression == pytest.approx([-1, 2], abs=0.15)
    assert fit_weights(features, segments, np.zeros(2)) == pytest.approx(regression, abs=0.01)


@given(st.lists(st.integers(1, 9000), min_size=1, max_size=5))
def test_windows_decide_every_sentence_once_and_stay_in_their_text(sizes):
    text_of = np.arange(len(sizes)).repeat(sizes)
    decided = []
    for rows, lengths, in_core in model._windows(np.array(sizes)):
        decided.append(rows[in_core])
        ends = np.cumsum(lengths)
        assert np.array_equal(text_of[rows[ends - lengths]], text_of[rows[ends - 1]])
    assert np.array_equal(np.concatenate(decided), np.arange(sum(sizes)))
