"""Counts the substrings of a corpus, as rows for its tables."""

import numpy as np
import pyarrow as pa

from kotodb.database import Database
from kotodb.progress import progress_bar
from kotodb.substrings.classes import count_classes, sort_suffixes
from kotodb.substrings.splitting import MIN_DF2, split
from kotodb.substrings.text import folded_documents
from kotodb.text.tokenizer import UNKNOWN, Tokenizer

_ROWS_AT_ONCE = 100_000
_STEPS = 5


def fill(db: Database, classes_table: str, pieces_table: str, min_cf: int, max_length: int) -> None:
    """Appends the classes, and the pieces that Takeda and Umemura's method cuts the text into."""
    with progress_bar("Counting substrings", db.shows_progress) as advance:
        documents = ["\n".join(paragraphs) + "\n" for paragraphs in folded_documents(db)]
        if not documents:
            return
        sizes = np.fromiter(map(len, documents), np.int64)
        text = "".join(documents)
        del documents
        characters = np.frombuffer(text.encode("utf-32-le"), "<u4")
        advance(1, _STEPS)
        suffixes, lcp = sort_suffixes(characters, max_length)
        advance(2, _STEPS)
        # The splitting needs its classes however few are stored.
        classes = count_classes(suffixes, lcp, sizes, min(min_cf, 2 * MIN_DF2))
        advance(3, _STEPS)

        def rows(chosen: np.ndarray, lengths: np.ndarray) -> dict[str, object]:
            part = classes[chosen]
            starts = suffixes[part.first]
            strings = [text[span] for span in map(slice, starts.tolist(), (starts + lengths).tolist())]
            counts = {f"df{k}": df for k, df in enumerate(part.df, 1)}
            return {"substring": pa.array(strings, pa.string()), "cf": part.cf} | counts

        places, lengths, uses = split(characters, suffixes, classes)
        pieces = pa.table(rows(places, lengths) | {"uses": uses, "documents": np.full(len(uses), len(sizes))})
        is_new = pa.array(_are_new_words(db.tokenizer, pieces["substring"].to_pylist()), pa.bool_())
        db.store.insert(pieces_table, pieces.append_column("is_new_word", is_new))
        advance(4, _STEPS)
        stored = np.flatnonzero(classes.cf >= min_cf)
        for chosen in np.array_split(stored, len(stored) // _ROWS_AT_ONCE + 1):
            columns = rows(chosen, classes.length[chosen]) | {"min_length": classes.min_length[chosen]}
            db.store.insert(classes_table, pa.table(columns))


def _are_new_words(tokenizer: Tokenizer, pieces: list[str]) -> list[bool]:
    """Whether each is shaped like a noun, and is neither in the dictionary nor in the user's lists."""
    vocabulary = tokenizer.vocabulary
    listed = {*vocabulary.whole_words, *vocabulary.synonyms, *vocabulary.synonyms.values()}
    readings = list(map(tokenizer.keys, pieces))
    keys = list({key for reading in readings for key in reading})
    forms = dict(zip(keys, tokenizer.forms(keys), strict=True))

    def is_new(piece: str, reading: list[str]) -> bool:
        if piece in listed or (len(reading) == 1 and UNKNOWN not in reading[0]):
            return False
        tags = [forms[key].pos for key in reading if forms[key].word != "の"]
        return (
            forms[reading[0]].pos in ("名詞", "接頭辞", "形状詞", "記号")
            and forms[reading[-1]].pos in ("名詞", "接尾辞", "記号")
            and not {"助詞", "助動詞", "動詞"} & set(tags)
        )

    return list(map(is_new, pieces, readings))
