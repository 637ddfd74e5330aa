"""Writes tokenized batches to the database."""

import pyarrow as pa

from kotodb import derived
from kotodb.loader.batches import Tokenized
from kotodb.loader.lexicon import Lexicon
from kotodb.store import Store
from kotodb.text.tokenizer import Tokenizer

# Enough to hide the fixed cost of a statement, few enough to keep its hash tables in the cache.
_TOKENS_AT_ONCE = 500_000


class TokenWriter:
    def __init__(self, store: Store, tokenizer: Tokenizer, with_sentences: bool = True) -> None:
        self.tokens = 0
        self._store = store
        self._with_sentences = with_sentences
        self._lexicon = Lexicon(store, tokenizer)
        self._sentences: list[pa.Table] = []
        self._tokens: list[pa.Table] = []

    def add(self, batch: Tokenized) -> None:
        self.tokens += len(batch.key_numbers)
        self._sentences.append(batch.sentences)
        self._tokens.append(batch.tokens(self._lexicon.form_ids(batch.keys)))
        if sum(map(len, self._tokens)) >= _TOKENS_AT_ONCE:
            self._flush()

    def finish(self, first_doc: int) -> None:
        self._flush()
        derived.add_to_sums(self._store, first_doc)

    def _flush(self) -> None:
        if not self._tokens:
            return
        self._lexicon.save()
        if self._with_sentences:
            self._store.insert("_sentences", pa.concat_tables(self._sentences))
        derived.add_tokens(self._store, pa.concat_tables(self._tokens))
        self._sentences, self._tokens = [], []
