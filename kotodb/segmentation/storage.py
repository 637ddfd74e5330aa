"""The segmenter's tables."""

from dataclasses import asdict

import numpy as np
import pyarrow as pa

from kotodb.segmentation.model import Weights
from kotodb.segmentation.word_model import WordModel
from kotodb.store import Store

NEW_TEXT = -1
"""The fold of text that is not in the corpus. Its word model leaves no document out."""


def save(store: Store, word_models: dict[int, WordModel], weights: Weights) -> None:
    for table in ("_segment_words", "_segment_folds", "_segment_weights"):
        store.execute(f"delete from {table}")
    for fold, model in word_models.items():
        # The empty word is always kept, so that the arrays' widths can be read back.
        kept = np.union1d([0], np.flatnonzero((model.df > 0) | model.cues.any(axis=1)))
        columns = {
            "fold": np.full(len(kept), fold),
            "word": pa.array(model.vocabulary).take(kept),
            "df": model.df[kept],
        } | {
            name: pa.FixedSizeListArray.from_arrays(values[kept].ravel(), values.shape[1])
            for name, values in (("vector", model.vectors), ("cues", model.cues))
        }
        store.insert("_segment_words", pa.table(columns))
        store.execute(
            "insert into _segment_folds values (?, ?, ?)", [fold, model.passages, model.occurrences]
        )
    for name, values in asdict(weights).items():
        store.execute("insert into _segment_weights values (?, ?)", [name, values.tolist()])


def load_words(store: Store, fold: int) -> WordModel:
    [totals] = store.rows("select passages, occurrences from _segment_folds where fold = ?", [fold])
    table = store.arrow("select word, df, vector, cues from _segment_words where fold = ?", [fold])
    vectors, cues = (
        table[name].combine_chunks().flatten().to_numpy().reshape(len(table), -1)
        for name in ("vector", "cues")
    )
    return WordModel(table["word"].to_pylist(), totals[0], totals[1], table["df"].to_numpy(), vectors, cues)


def load_weights(store: Store) -> Weights:
    return Weights(**{name: np.array(values) for name, values in store.rows("from _segment_weights")})


def stop_words(store: Store) -> frozenset[str]:
    return frozenset(word for (word,) in store.rows("select word from stop_words"))
