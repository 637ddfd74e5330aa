"""The operations that change a corpus."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

from kotodb.checks import require_positive
from kotodb.database import Database
from kotodb.loader.document import Reading, ReadOptions
from kotodb.progress import progress_bar

if TYPE_CHECKING:
    from kotodb.loader.ledger import LoadSummary
    from kotodb.text.dictionary import Dictionary

BUNDLED = "unidic-lite"
NO_USER_DICTIONARY = "none"


def load(
    db: Database,
    *paths: str | Path,
    max_paragraphs: int | None = None,
    dictionary: str | Path | None = None,
    user_dictionary: str | Path | None = None,
    **reading: Unpack[Reading],
) -> "LoadSummary":
    """Adds the documents of files and folders, and replaces changed ones. `-` is standard input."""
    from kotodb.loader.load import load_documents
    from kotodb.loader.readers import read_documents

    require_positive(max_paragraphs=max_paragraphs)
    with db.writing(views_later=True), progress_bar("Loading", db.shows_progress) as advance:
        db.require_editable()
        if dictionary or user_dictionary:
            if db.store.value("select count(*) from _documents"):
                db.require_dictionary(_chosen_dictionary(db, dictionary, user_dictionary).identity())
            set_vocabulary(db, dictionary=dictionary, user_dictionary=user_dictionary)
        documents = read_documents(paths, ReadOptions(**reading), advance)
        return load_documents(db, documents, max_paragraphs)


def remove(db: Database, *ids: str) -> int:
    """Deletes documents, and returns how many. If an id is unknown, nothing is deleted."""
    from kotodb.loader.load import remove_documents

    with db.writing():
        db.require_editable()
        return remove_documents(db.store, ids)


def set_vocabulary(
    db: Database,
    *,
    keep: Iterable[str] | None = None,
    synonyms: Mapping[str, str] | Iterable[Sequence[str]] | None = None,
    stop_words: Iterable[str] | None = None,
    add: bool = False,
    dictionary: str | Path | None = None,
    user_dictionary: str | Path | None = None,
) -> list[str]:
    """Replaces the lists that are given, or adds to them, and redoes the stored text. Returns notes.

    `synonyms` maps each variant to the word that it counts as, or lists groups with that word first.
    """
    from kotodb.loader.revise import replace_rows, store_vocabulary, stored_lists
    from kotodb.text import word_lists
    from kotodb.text.tokenizer import Vocabulary

    with db.writing():
        db.require_editable()
        whole_words, merged = stored_lists(db.store)
        if keep is not None:
            whole_words = word_lists.entries(keep) | (whole_words if add else set())
        if synonyms is not None:
            groups = (
                [(word, variant) for variant, word in synonyms.items()]
                if isinstance(synonyms, Mapping)
                else synonyms
            )
            merged = word_lists.merge_synonyms(groups, merged if add else {})
        chosen = _chosen_dictionary(db, dictionary, user_dictionary)
        redone = store_vocabulary(db, Vocabulary(chosen, sorted(whole_words), merged))
        notes = ["The stored text was tokenized again."] if redone else []
        if stop_words is not None:
            given = {merged.get(word, word) for word in word_lists.entries(stop_words)}
            kept = {word for (word,) in db.store.rows("select word from stop_words")} if add else set()
            replace_rows(db.store, "stop_words", {"word": sorted(given | kept)})
            notes += word_lists.ineffective_stop_words(db.tokenizer, given)
        return notes


def _chosen_dictionary(db: Database, folder: str | Path | None, user_file: str | Path | None) -> "Dictionary":
    from kotodb.text.dictionary import Dictionary

    def resolved(given: str | Path | None, setting: str, keyword: str) -> str | None:
        if given is None:
            return db.store.setting(setting)
        return None if given == keyword else str(Path(given).expanduser().resolve())

    return Dictionary(
        resolved(folder, "dictionary_folder", BUNDLED),
        resolved(user_file, "user_dictionary", NO_USER_DICTIONARY),
    )
