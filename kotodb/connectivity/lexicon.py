"""What the counted documents say about each feature: how it repeats, its vectors, and where it occurs."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
from scipy import sparse

from kotodb.connectivity.bags import Bags
from kotodb.connectivity.embedding import Layout, fit_order, fit_topics
from kotodb.database import Database
from kotodb.vectors import unit_rows, word_vectors

Keep = Callable[..., None]
"""Stores a query's rows under a name."""

_PMI_WORDS = 30_000
_PMI_DIMENSIONS = 64
# A word in more documents than this says little about any of them, and would slow scoring most.
_TELLING_DF = 100
_SPACES = ("topic", "order", "pmi")


@dataclass(frozen=True)
class Lexicon:
    """The stored model, with a row for each column of some Bags."""

    gain: np.ndarray
    loss: np.ndarray
    burstiness: np.ndarray
    documents: sparse.csr_array
    spaces: dict[str, tuple[np.ndarray, np.ndarray]]
    """The columns that have a vector, and those vectors."""


def fit_lexicon(db: Database, keep: Keep, bags: Bags, within_document: bool) -> None:
    counted = db.arrow("connectivity/layout", units=len(bags.lengths))
    units, *places = (column.to_numpy() for column in counted.columns)
    layout, matrix = Layout(*places), bags.matrix[units]
    by_document = layout.by_document(matrix)
    df = np.bincount(by_document.indices, minlength=len(bags.keys))
    idf = np.log((len(layout.sizes) + 1) / (df + 0.5)).astype(np.float32)
    lexical = bags.among("content", "other", "kanji")

    topical = np.flatnonzero(lexical & (df >= 2))
    ordering = np.flatnonzero(df >= 5)
    with ThreadPoolExecutor(db.store.resources.jobs) as pool:
        topics = pool.submit(lambda: fit_topics(matrix[:, topical], idf[topical], layout))
        order = pool.submit(lambda: fit_order(matrix[:, ordering], layout, within_document))
        words, pair_counts = _read_pair_counts(db, bags)
        pmi = pool.submit(lambda: unit_rows(word_vectors(pair_counts, _PMI_DIMENSIONS)[0]) * idf[words, None])
        spaces = zip(_SPACES, (topical, ordering, words), (topics, order, pmi), strict=True)
        vectors = pa.concat_tables(
            _packed(name, bags.keys[columns], job.result()) for name, columns, job in spaces
        )

    firsts = np.flatnonzero(layout.has_next[:-1])
    counts = {
        "key": bags.keys,
        "df": df,
        "df2": np.bincount(by_document.indices[by_document.data > 1], minlength=len(df)),
        "sentences": np.bincount(matrix.indices, minlength=len(df)),
        "firsts": np.bincount(matrix[firsts].indices, minlength=len(df)),
        "repeats": np.bincount((matrix[firsts] * matrix[firsts + 1]).indices, minlength=len(df)),
    }
    postings = _postings(bags, by_document, idf, df)
    with db.store.exposing(
        _counts=pa.table(counts).filter(df >= np.where(lexical, 1, 3)), _vectors=vectors, _postings=postings
    ):
        keep("_connect_features", "select * from _counts")
        keep("_connect_vectors", "select * from _vectors")
        keep("_connect_postings", "select * from _postings")
    keep("_connect_sizes", "select $1 as all_documents, $2 as all_sentences", len(layout.sizes), len(units))


def load_lexicon(db: Database, bags: Bags) -> Lexicon:
    size = len(bags.keys)
    with db.store.exposing(
        connect_columns=pa.table({"key": bags.keys, "place": np.arange(size, dtype=np.int32)})
    ):
        gain, loss, burstiness = (column.to_numpy() for column in db.arrow("connectivity/repetition").columns)
        postings = db.arrow(
            "select place, document, weight from _connect_postings join connect_columns using (key)"
        )
        vectors = db.arrow(
            "select space, place, vector from _connect_vectors join connect_columns using (key)"
        )
    place, document, weight = (column.to_numpy() for column in postings.columns)
    documents = sparse.csr_array(
        (weight, (place, document)), (size, db.value("select all_documents from _connect_sizes"))
    )
    spaces = {name: _unpacked(vectors.filter(pa.compute.field("space") == name)) for name in _SPACES}
    return Lexicon(gain, loss, burstiness, documents, spaces)


def _read_pair_counts(db: Database, bags: Bags) -> tuple[np.ndarray, sparse.csr_array]:
    """The columns of the commonest words, and how often two of them are in adjacent sentences."""
    words = db.arrow(
        """select distinct word_id, key from _connect_word_counts
        inner join connect_form_features on family = 'content' and feature = word
        where word_id <= $words order by word_id""",
        words=_PMI_WORDS,
    )
    pairs = db.arrow(
        "select first_id, second_id, n2::float from _connect_pair_counts "
        "where greatest(first_id, second_id) <= $words",
        words=_PMI_WORDS,
    )
    ids, keys = (column.to_numpy() for column in words.columns)
    first, second, n2 = (column.to_numpy() for column in pairs.columns)
    counts = sparse.csr_array((n2, (first, second)), (_PMI_WORDS + 1, _PMI_WORDS + 1))
    by_key = np.argsort(bags.keys)
    return by_key[np.searchsorted(bags.keys, keys, sorter=by_key)], (counts + counts.T)[ids][:, ids]


def _postings(bags: Bags, by_document: sparse.csr_array, idf: np.ndarray, df: np.ndarray) -> pa.Table:
    """The tf-idf vectors of the documents, at length 1, with idf once more for the sentence's side."""
    cells = by_document.tocoo()
    weight = np.log1p(cells.data) * (idf * bags.among("content"))[cells.col]
    kept = (weight > 0) & (df[cells.col] <= _TELLING_DF)
    lengths = np.sqrt(np.bincount(cells.row, weight**2)).astype(np.float32)
    document, column = cells.row[kept], cells.col[kept]
    weight = weight[kept] / lengths[document] * idf[column]
    return pa.table({"key": bags.keys[column], "document": document, "weight": weight})


def _packed(space: str, keys: np.ndarray, vectors: np.ndarray) -> pa.Table:
    """Half precision halves the file and the time to read it, and changes no verdict that matters."""
    data = pa.py_buffer(vectors.astype("<f2").tobytes())
    blobs = pa.FixedSizeBinaryArray.from_buffers(pa.binary(2 * vectors.shape[1]), len(keys), [None, data])
    return pa.table({"space": pa.repeat(space, len(keys)), "key": keys, "vector": blobs.cast(pa.binary())})


def _unpacked(rows: pa.Table) -> tuple[np.ndarray, np.ndarray]:
    values = np.frombuffer(b"".join(rows["vector"].to_pylist()), "<f2").astype(np.float32)
    # Three is the least width that `order_parts` can split.
    return rows["place"].to_numpy(), values.reshape(len(rows), -1 if len(rows) else 3)
