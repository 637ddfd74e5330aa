"""Writes tokenized batches to the database."""

import numpy as np
import pyarrow as pa

from kotodb import derived
from kotodb.loader.batches import Tokenized
from kotodb.loader.lexicon import Lexicon
from kotodb.store import Store
from kotodb.text.tokenizer import Tokenizer

# Enough to hide the fixed cost of a statement, few enough to keep its hash tables in the cache.
# Each write also goes through the whole lexicon, so a large one gets more tokens at a time.
_TOKENS_AT_ONCE = 700_000


class TokenWriter:
    def __init__(self, store: Store, tokenizer: Tokenizer, with_sentences: bool = True) -> None:
        self.tokens = 0
        self._store = store
        self._with_sentences = with_sentences
        self._lexicon = Lexicon(store, tokenizer)
        self._waiting: list[Tokenized] = []

    def add(self, batch: Tokenized) -> None:
        self.tokens += len(batch.key_numbers)
        self._waiting.append(batch)
        waiting = sum(len(batch.key_numbers) for batch in self._waiting)
        if waiting >= max(_TOKENS_AT_ONCE, 4 * len(self._lexicon)):
            # The cores are busy tokenizing, and DuckDB does less work in all when it does not share it out.
            with self._store.using("threads", max(1, self._store.resources.jobs // 2)):
                self.flush()

    def flush(self) -> None:
        if not self._waiting:
            return
        if self._with_sentences:
            self._store.insert("_sentences", pa.concat_tables(batch.sentences for batch in self._waiting))
        tokens, self._waiting = self._lexicon.token_rows(self._waiting), []
        if len(tokens):
            serial = np.arange(len(tokens), dtype=np.int32)
            before = serial - tokens["position"].to_numpy()
            stored = tokens.drop_columns("position").append_column("serial", [serial])
            self._store.insert("_tokens", stored.append_column("serial_before", [before]))
            # From the table, which DuckDB joins ten times as fast as it does Arrow's.
            derived.add_by_document(self._store, tokens["doc"][0].as_py(), tokens["doc"][-1].as_py())
