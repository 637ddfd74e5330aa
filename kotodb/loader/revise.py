"""Changes the user's word lists or the dictionary, and redoes the stored text to match."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing

import pyarrow as pa

from kotodb import derived
from kotodb.database import Database
from kotodb.loader.batches import in_batches, tokenize_sentences
from kotodb.loader.token_writer import TokenWriter
from kotodb.loader.workers import map_with_tokenizer
from kotodb.progress import progress_bar
from kotodb.store import Store
from kotodb.text.tokenizer import Tokenizer, Vocabulary


def store_vocabulary(db: Database, vocabulary: Vocabulary) -> bool:
    """Whether the stored text had to be tokenized again."""
    store, dictionary = db.store, vocabulary.dictionary
    tokenizer = Tokenizer(vocabulary)
    tokenizer.check_dictionary()
    store.set_setting("dictionary_folder", dictionary.folder)
    store.set_setting("user_dictionary", dictionary.user_file)
    whole_words, synonyms = stored_lists(store)
    identity = dictionary.identity()
    if (identity, {*vocabulary.whole_words}, vocabulary.synonyms) == (
        store.setting("dictionary"),
        whole_words,
        synonyms,
    ):
        return False
    store.set_setting("dictionary", identity)
    replace_rows(store, "_whole_words", {"word": sorted(vocabulary.whole_words)})
    replace_rows(store, "_synonyms", {"variant": vocabulary.synonyms, "word": vocabulary.synonyms.values()})
    sizes = store.rows("select doc, sum(length(text)) from _sentences group by doc order by doc")
    if sizes:
        _retokenize(db, tokenizer, list(in_batches(sizes, lambda size: size[1])))
    derived.finish_change(store)
    return bool(sizes)


def stored_lists(store: Store) -> tuple[set[str], dict[str, str]]:
    whole_words = {word for (word,) in store.rows("select word from _whole_words")}
    return whole_words, dict(store.rows("select variant, word from _synonyms"))


def replace_rows(store: Store, table: str, columns: Mapping[str, Iterable[str]]) -> None:
    store.execute(f"delete from {table}")
    store.insert(
        table, pa.table({name: pa.array(list(texts), pa.string()) for name, texts in columns.items()})
    )


def _retokenize(db: Database, tokenizer: Tokenizer, groups: list[list[tuple[int, int]]]) -> None:
    store = db.store

    def tasks() -> Iterator[pa.Table]:
        for group in groups:
            query = "select * from _sentences where doc between ? and ? order by doc, sentence"
            yield store.arrow(query, [group[0][0], group[-1][0]])

    derived.clear_tokens(store)
    writer = TokenWriter(store, tokenizer, with_sentences=False)
    batches = map_with_tokenizer(tokenize_sentences, tasks(), tokenizer, store.resources.jobs)
    with progress_bar("Tokenizing", db.shows_progress) as advance, closing(batches):
        for done, batch in enumerate(batches, 1):
            writer.add(batch)
            advance(done, len(groups))
        writer.flush()
        derived.add_to_sums(store, first_doc=0)
