"""Writes tokenized batches to the database."""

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
        if sum(len(batch.key_numbers) for batch in self._waiting) >= max(
            _TOKENS_AT_ONCE, 4 * len(self._lexicon)
        ):
            # The cores are busy tokenizing, and DuckDB does less work in all when it does not share it out.
            with self._store.using("threads", max(1, self._store.resources.jobs // 2)):
                self._flush()

    def finish(self, first_doc: int) -> None:
        self._flush()
        derived.add_to_sums(self._store, first_doc)

    def _flush(self) -> None:
        if not self._waiting:
            return
        if self._with_sentences:
            self._store.insert("_sentences", pa.concat_tables(batch.sentences for batch in self._waiting))
        derived.add_tokens(self._store, self._lexicon.token_rows(self._waiting))
        self._waiting = []
