"""Tokenizes text that is not part of the corpus, as the corpus was, into temporary tables."""

from collections.abc import Iterable
from contextlib import closing

import pyarrow as pa

from kotodb import models
from kotodb.database import Database
from kotodb.loader.batches import in_batches, tokenize_texts
from kotodb.loader.lexicon import Lexicon
from kotodb.loader.workers import map_with_tokenizer

_TABLES = ("_sentences", "_tokens", "_forms", "_words")


def stage_texts(db: Database, texts: Iterable[str]) -> None:
    """Fills `new_sentences` and `new_tokens`, with the texts numbered from 1 in `doc`.

    `new_forms` and `new_words` hold the corpus's forms and words under their own ids, and then the
    texts' other ones. A blank text has no rows.
    """
    store = db.store
    for table in _TABLES:
        rows = "" if table in ("_forms", "_words") else "limit 0"
        store.execute(f"create or replace temp table new{table} as select * from {table} {rows}")
    lexicon = Lexicon(store, db.tokenizer, "new_forms", "new_words")
    tasks = in_batches(((doc, text, None) for doc, text in enumerate(texts, 1)), lambda task: len(task[1]))
    with closing(map_with_tokenizer(tokenize_texts, tasks, db.tokenizer, store.resources.jobs)) as batches:
        for group in in_batches(batches, lambda batch: len(batch.key_numbers)):
            store.insert("new_sentences", pa.concat_tables(batch.sentences for batch in group))
            store.insert("new_tokens", lexicon.token_rows(group))


def on_new_text(sql: str) -> str:
    """A query written for the corpus, such as `from _pair_words`, reading the staged texts instead."""
    return models.compose(sql, {table: f"select * from new{table}" for table in _TABLES})
