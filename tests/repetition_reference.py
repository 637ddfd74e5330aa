"""The repetition statistics in plain Python, straight from their definitions."""

import hashlib
import math
import random
from collections import Counter

NOUNS = ["学校", "電車", "料理", "音楽", "病院", "政治", "野球", "天気", "会社", "映画", "宇宙", "写真"]
CONJUNCTIONS = ["しかし", "そして"]
MODELS = ["poisson", "katz2", "katz3", "xu", "pooled"]


def bursty_counts(seed, documents):
    """Counters whose words differ in how often they appear and how much they repeat."""
    generator = random.Random(seed)
    habits = {word: (generator.random() ** 2, generator.random() * 0.9) for word in NOUNS + CONJUNCTIONS}
    corpus = {}
    for number in range(1, documents + 1):
        counts = Counter({NOUNS[0]: 1})
        for word, (appears, repeats) in habits.items():
            while generator.random() < (repeats if counts[word] else appears):
                counts[word] += 1
        corpus[f"d{number}"] = counts
    return corpus


def text_of(counts):
    return "\n".join(f"{word}、" * times for word, times in counts.items())


def tfs_by_word(documents):
    words = {word for counts in documents for word in counts}
    return {word: [counts[word] for counts in documents] for word in words}


def df(tfs, k):
    return sum(tf >= k for tf in tfs)


def cdf(tfs, k):
    return sum(df(tfs, i) for i in range(k, max(tfs) + 1))


def parameters(tfs, prior=0):
    def ratio(n, d):
        return (n + prior) / (d + 2 * prior) if d + prior else None

    return {
        "poisson_rate": sum(tfs) / len(tfs),
        "alpha": ratio(df(tfs, 1), len(tfs)),
        "gamma": ratio(df(tfs, 2), df(tfs, 1)),
        "beta": cdf(tfs, 3) / df(tfs, 2) if df(tfs, 2) else None,
        "decay2": ratio(cdf(tfs, 2), sum(tfs)),
        "decay3": ratio(cdf(tfs, 3), cdf(tfs, 2)),
        "xu_head": ratio(df(tfs, 3), df(tfs, 2)),
        "xu_tail": ratio(cdf(tfs, 4), cdf(tfs, 3)),
    }


def classic_models(tfs, prior=0):
    """P(tf = k) as a function of k. Katz's models are in the closed forms of the paper."""
    rate, alpha, gamma, _, decay2, decay3, head, tail = (
        value or 0 for value in parameters(tfs, prior).values()
    )

    def katz3(k):
        return (
            [1 - alpha, alpha * (1 - gamma)][k] if k < 2 else alpha * gamma * (1 - decay3) * decay3 ** (k - 2)
        )

    return {
        "poisson": lambda k: math.exp(k * math.log(rate) - rate - math.lgamma(k + 1)),
        "katz2": lambda k: alpha * (1 - decay2) * decay2 ** (k - 1) if k else 1 - alpha,
        "katz3": katz3,
        "xu": chain(alpha, gamma, lambda k: 2.0 ** (2 - k) * head + (1 - 2.0 ** (2 - k)) * tail),
    }


def chain(alpha, gamma, later):
    def chance(k):
        return [alpha, gamma][k] if k < 2 else later(k)

    return lambda k: math.prod(map(chance, range(k))) * (1 - chance(k))


def pooled_models(by_word, prior=0):
    def pool(tfs):
        return min(max(round(2 * math.log((df(tfs, 2) + 1) / (df(tfs, 1) - df(tfs, 2) + 4))), -6), 10)

    def step(k):
        return (k * k).bit_length() - 1

    stops, at_risk = Counter(), Counter()
    for tfs in by_word.values():
        for k in range(2, max(tfs) + 1):
            for cell in (pool(tfs), step(k)), step(k):
                stops[cell] += tfs.count(k)
                at_risk[cell] += df(tfs, k)

    def stop_chance(pool, k):
        overall = (stops[step(k)] + 1) / (at_risk[step(k)] + math.ceil(2 ** (step(k) / 2)))
        return (stops[pool, step(k)] + 5) / (at_risk[pool, step(k)] + 5 / overall)

    rare = [tfs for tfs in by_word.values() if df(tfs, 1) <= 10]
    rare_gamma = (sum(df(tfs, 2) for tfs in rare) + 0.5) / (sum(df(tfs, 1) for tfs in rare) + 10)

    def model(tfs):
        own = pool(tfs)
        pace = (df(tfs, 2) + 30) / (
            sum(df(tfs, k) * stop_chance(own, k) for k in range(2, max(tfs) + 1)) + 30
        )
        return chain(
            (df(tfs, 1) + prior) / (len(tfs) + 1),
            (df(tfs, 2) + 4 * rare_gamma) / (df(tfs, 1) + 4),
            lambda k: (1 - stop_chance(own, k)) ** pace,
        )

    return {word: model(tfs) for word, tfs in by_word.items()}


def all_models(documents, prior=0):
    """For each word, each model's P(tf = k). Every word is followed by a comma, which is a word too."""
    by_word = tfs_by_word([counts + Counter({"、": counts.total()}) for counts in documents])
    pooled = pooled_models(by_word, prior)
    return {word: classic_models(tfs, prior) | {"pooled": pooled[word]} for word, tfs in by_word.items()}


def with_tail(probability):
    head = [probability(k) for k in range(10)]
    return [*head, 1 - sum(head)]


def is_held_out(doc_id):
    return hashlib.md5(doc_id.encode()).digest()[0] >= 128
