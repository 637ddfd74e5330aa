"""Whether one sentence follows on from another: Suzuki's PMI method, and a model that builds on it."""

from kotodb.connectivity.corpus_pairs import connect_corpus
from kotodb.connectivity.judging import connect_evaluate, connect_explain, connect_score
from kotodb.connectivity.training import connect_train

__all__ = ["connect_corpus", "connect_evaluate", "connect_explain", "connect_score", "connect_train"]
