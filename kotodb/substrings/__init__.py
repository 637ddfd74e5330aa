"""cf and df(k) for any string, for every repeated one, and the keywords that follow from them."""

from collections import Counter

from kotodb import models
from kotodb.database import Database
from kotodb.errors import KotodbError
from kotodb.result import Result
from kotodb.substrings.text import fold_typed, folded_documents

MIN_CF = 5
MAX_LENGTH = 100
HIGHEST_MAX_LENGTH = 1_000
MOST_CHARACTERS = 50_000_000

_BUILD = "substrings"
_TABLES = ("_substring_classes", "_substring_pieces")


def count_strings(db: Database, *strings: str) -> Result:
    """cf and df(1) to df(9) of each string, in order, from the text itself. It needs no build."""
    from ahocorasick_rs import AhoCorasick

    folded = list(map(fold_typed, strings))
    if not strings or "" in folded:
        raise KotodbError("a string to count is empty")
    distinct = sorted(set(folded))
    finder = AhoCorasick(distinct, store_patterns=True)
    ddf: Counter[tuple[str, int]] = Counter()
    for paragraphs in folded_documents(db, distinct):
        tf: Counter[str] = Counter()
        for paragraph in paragraphs:
            tf.update(finder.find_matches_as_strings(paragraph, overlapping=True))
        ddf.update(tf.items())
    result = db.query(
        "substrings/counted",
        typed=list(strings),
        folded=folded,
        found=[string for string, _ in ddf],
        k=[k for _, k in ddf],
        ddf=list(ddf.values()),
    )
    changed = {typed: string for typed, string in zip(strings, folded, strict=True) if typed != string}
    return result.noting(*(f"{typed} is counted as {string}." for typed, string in changed.items()))


def substrings(
    db: Database,
    *,
    top: int | None = None,
    min_cf: int | None = None,
    max_length: int | None = None,
    build: bool = True,
) -> Result:
    """Every class of repeated substrings, commonest first.

    The classes are counted and stored if they are missing or stale, or if `min_cf` or `max_length` differs
    from the last time; those of a subset are not stored. With `build` false, the stored ones are read as
    they are.
    """
    result = _from_build(db, "substrings/classes", min_cf, max_length, build, top=top)
    min_cf, max_length = _limits(db, *((min_cf, max_length) if build else (None, None)))
    return result.noting(f"Strings of up to {max_length} characters that occur at least {min_cf} times.")


def substring_keywords(
    db: Database,
    *,
    only_new_words: bool = False,
    top: int | None = None,
    min_cf: int | None = None,
    max_length: int | None = None,
    build: bool = True,
) -> Result:
    """The corpus's keywords by Takeda and Umemura's method, or only those that the dictionary lacks.

    They are built together with `substrings`, whose options these are.
    """
    return _from_build(
        db, "substrings/keywords", min_cf, max_length, build, top=top, only_new_words=only_new_words
    ).noting("A keyword repeats in at least 3 documents, and occurs in at most a tenth of all.")


def _limits(db: Database, min_cf: int | None, max_length: int | None) -> tuple[int, int]:
    """What is not given stays as in the last build."""
    last_min_cf, last_max_length = (db.store.setting(_BUILD) or f"{MIN_CF} {MAX_LENGTH}").split()
    return min_cf or int(last_min_cf), max_length or int(last_max_length)


def _from_build(
    db: Database, query: str, min_cf: int | None, max_length: int | None, build: bool, **parameters: object
) -> Result:
    if min_cf is not None and min_cf < 2:
        raise KotodbError("--min-cf must be at least 2: a substring that occurs once is not repeated")
    if max_length is not None and not 1 <= max_length <= HIGHEST_MAX_LENGTH:
        raise KotodbError(f"--max-length must be from 1 to {HIGHEST_MAX_LENGTH:,}; look up a longer string")
    limits = _limits(db, min_cf, max_length)
    wanted, last = " ".join(map(str, limits)), db.store.setting(_BUILD)
    sql = models.query_text(query)
    note = db.require_build(_BUILD) if (last or not build) and not db.scope else None
    if db.scope:
        if not build:
            raise KotodbError("a subset's substrings are not stored, so there is no query or build to read")
        for table in _TABLES:
            db.store.execute(f"create or replace temp table subset{table} as from {table} limit 0")
        _fill(db, "subset", *limits)
        sql = models.compose(sql, {table: f"select * from subset{table}" for table in _TABLES})
    elif build and (note or wanted != last):
        with db.writing():
            for table in _TABLES:
                db.store.execute(f"create or replace table {table} as from {table} limit 0")
            _fill(db, "", *limits)
            db.store.set_setting(_BUILD, wanted)
            db.record_build(_BUILD)
        note = "The corpus has changed since the last count; counted again. " if note else ""
        note += "Stored for SQL as the views substrings and substring_keywords."
    return db.query(sql, **parameters).noting(note)


def _fill(db: Database, prefix: str, min_cf: int, max_length: int) -> None:
    size = db.value("select coalesce(sum(length(text)), 0) from _sentences")
    if size > MOST_CHARACTERS:
        raise KotodbError(
            f"the text has {size:,} characters, and all substrings can be counted in up to "
            f"{MOST_CHARACTERS:,}; choose less with --where or --max-paragraphs, or name strings to look up"
        )
    from kotodb.substrings.build import fill

    classes_table, pieces_table = (prefix + table for table in _TABLES)
    fill(db, classes_table, pieces_table, min_cf, max_length)
