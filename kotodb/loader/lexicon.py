"""Numbers the forms and words that MeCab's keys stand for, in order of first appearance."""

import gc
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from sys import intern

import numpy as np
import pyarrow as pa

from kotodb.loader.batches import Tokenized
from kotodb.store import Store
from kotodb.text.tokenizer import Form, Tokenizer

_FORM_COLUMNS = ("form_id", "word_id", "surface", "subpos", "pos_detail", "inflection", "lemma")
_WORD_COLUMNS = ("word_id", "word", "pos", "spelling_id")


class Lexicon:
    def __init__(
        self, store: Store, tokenizer: Tokenizer, forms: str = "_forms", words: str = "_words"
    ) -> None:
        self._store = store
        self._tokenizer = tokenizer
        self._tables = forms, words
        self._keys = pa.array([], pa.large_string())
        self._key_forms = np.zeros(0, np.int32)
        self._form_ids: dict[tuple[object, ...], int] = {}
        self._word_ids: dict[tuple[str, str], int] = {}
        self._spelling_ids: dict[str, int] = {}
        self._new_forms: list[tuple[object, ...]] = []
        self._new_words: list[tuple[object, ...]] = []
        self._last_form_id = store.value(f"select coalesce(max(form_id), 0) from {forms}")
        self._last_word_id = store.value(f"select coalesce(max(word_id), 0) from {words}")
        self._has_stored_rows = self._last_form_id > 0

    def __len__(self) -> int:
        return self._last_form_id

    def token_rows(self, batches: Sequence[Tokenized]) -> pa.Table:
        """Rows for `_tokens`. Their new forms and words are stored on the way."""
        # Arrow numbers values by first appearance, so the keys seen before keep their places.
        encoded = pa.concat_arrays([self._keys, *(batch.keys for batch in batches)]).dictionary_encode()
        with _without_garbage_collection():
            forms = self._tokenizer.forms(encoded.dictionary[len(self._keys) :].to_pylist())
            if self._has_stored_rows:
                self._read_stored(forms)
            self._key_forms = np.append(self._key_forms, np.array(list(map(self._form_id, forms)), np.int32))
            self._save()
        form_ids = self._key_forms[encoded.indices.to_numpy()[len(self._keys) :]]
        self._keys = encoded.dictionary
        parts = np.split(form_ids, np.cumsum([len(batch.keys) for batch in batches])[:-1])
        return pa.concat_tables(map(Tokenized.tokens, batches, parts))

    def _save(self) -> None:
        additions = (self._new_forms, _FORM_COLUMNS), (self._new_words, _WORD_COLUMNS)
        for table, (rows, columns) in zip(self._tables, additions, strict=True):
            if rows:
                fields = [(name, pa.int32() if name.endswith("_id") else pa.string()) for name in columns]
                self._store.insert(table, pa.Table.from_struct_array(pa.array(rows, pa.struct(fields))))
                rows.clear()

    def _read_stored(self, forms: Sequence[Form]) -> None:
        """Only the words that these forms need, so that a small addition stays quick in a large corpus."""
        forms_table, words_table = self._tables
        unread = [form.word for form in forms if form.word not in self._spelling_ids]
        wanted = "word in (select word from _unread)"
        with self._store.exposing(_unread=pa.table({"word": pa.array(unread, pa.string())})):
            words = self._store.rows(f"select {', '.join(_WORD_COLUMNS)} from {words_table} where {wanted}")
            stored = self._store.rows(
                f"select {', '.join(_FORM_COLUMNS)} from {forms_table} "
                f"where word_id in (select word_id from {words_table} where {wanted})"
            )
        self._word_ids.update(((word, pos), word_id) for word_id, word, pos, _ in words)
        self._spelling_ids.update((word, spelling_id) for _, word, _, spelling_id in words)
        self._form_ids.update((row[1:], row[0]) for row in stored)

    def _form_id(self, form: Form) -> int:
        surface, word, pos, subpos, pos_detail, inflection, lemma = form
        # A million forms would otherwise each keep their own copy of a few dozen tags.
        pos, subpos, pos_detail = intern(pos), intern(subpos), intern(pos_detail)
        word_id = self._word_ids.get((word, pos))
        if word_id is None:
            word_id = self._word_ids[word, pos] = self._last_word_id = self._last_word_id + 1
            self._new_words.append((word_id, word, pos, self._spelling_ids.setdefault(word, word_id)))
        row = (word_id, surface, subpos, pos_detail, inflection, lemma)
        form_id = self._form_ids.get(row)
        if form_id is None:
            form_id = self._form_ids[row] = self._last_form_id = self._last_form_id + 1
            self._new_forms.append((form_id, *row))
        return form_id


@contextmanager
def _without_garbage_collection() -> Iterator[None]:
    """Making many tuples that stay would set off full collections that find nothing."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def drop_unused(store: Store) -> None:
    """So that the words of removed text are removed too."""
    store.execute("delete from _forms where form_id not in (select form_id from _form_frequency)")
    store.execute(
        """delete from _words where spelling_id not in (
            select spelling_id from _words where word_id in (select word_id from _forms)
        )"""
    )
