"""Numbers the forms and words that MeCab's keys stand for, in order of first appearance."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa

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
        self._by_key: dict[str, int] = {}
        self._form_ids: dict[tuple[object, ...], int] = {}
        self._word_ids: dict[tuple[str, str], int] = {}
        self._spelling_ids: dict[str, int] = {}
        self._new_forms: list[tuple[object, ...]] = []
        self._new_words: list[tuple[object, ...]] = []
        self._last_form_id = store.value(f"select coalesce(max(form_id), 0) from {forms}")
        self._last_word_id = store.value(f"select coalesce(max(word_id), 0) from {words}")
        self._has_unread_rows = self._last_form_id > 0
        self._has_read_some = False

    def form_ids(self, keys: Sequence[str]) -> np.ndarray:
        new_keys = [key for key in keys if key not in self._by_key]
        forms = self._tokenizer.forms(new_keys)
        if self._has_unread_rows:
            self._read_stored(forms)
        self._by_key.update(zip(new_keys, map(self._form_id, forms), strict=True))
        return np.fromiter(map(self._by_key.__getitem__, keys), np.int32, len(keys))

    def save(self) -> None:
        """Stores the forms and words met since the last call."""
        additions = (self._new_forms, _FORM_COLUMNS), (self._new_words, _WORD_COLUMNS)
        for table, (rows, columns) in zip(self._tables, additions, strict=True):
            if rows:
                self._store.insert(table, pa.table(dict(zip(columns, zip(*rows, strict=True), strict=True))))
                rows.clear()

    def _read_stored(self, forms: Sequence[Form]) -> None:
        """A small addition reads only the stored words that it uses; a second batch reads the rest."""
        forms_table, words_table = self._tables
        wanted = "true" if self._has_read_some else "word in (select word from _wanted)"
        with self._store.exposing(_wanted=pa.table({"word": pa.array([f.word for f in forms], pa.string())})):
            words = self._store.rows(f"select {', '.join(_WORD_COLUMNS)} from {words_table} where {wanted}")
            stored = self._store.rows(
                f"select {', '.join(_FORM_COLUMNS)} from {forms_table} "
                f"where word_id in (select word_id from {words_table} where {wanted})"
            )
        self._word_ids.update(((word, pos), word_id) for word_id, word, pos, _ in words)
        self._spelling_ids.update((word, spelling_id) for _, word, _, spelling_id in words)
        self._form_ids.update((row[1:], row[0]) for row in stored)
        self._has_unread_rows = not self._has_read_some
        self._has_read_some = True

    def _form_id(self, form: Form) -> int:
        surface, word, pos, subpos, pos_detail, inflection, lemma = form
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


def drop_unused(store: Store) -> None:
    """So that the words of removed text are removed too."""
    store.execute("delete from _forms where form_id not in (select form_id from _form_frequency)")
    store.execute(
        """delete from _words where spelling_id not in (
            select spelling_id from _words where word_id in (select word_id from _forms)
        )"""
    )
