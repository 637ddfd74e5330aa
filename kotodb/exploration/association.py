"""Words that go with a word, or with a group of documents, more than chance would have it."""

from collections.abc import Sequence

import duckdb

from kotodb import models
from kotodb.checks import one_of, require_positive
from kotodb.database import Database
from kotodb.errors import KotodbError
from kotodb.exploration.word_filter import word_filter
from kotodb.phrases import find_phrase
from kotodb.quoting import identifier
from kotodb.result import Result, Section

COLLOCATE_ORDERS = ("log_likelihood", "log_dice", "pmi", "npmi", "count")
KEYNESS_ORDERS = ("log_likelihood", "log_ratio", "jaccard")
WIDEST_WINDOW = 50

_SENTENCE_CONTEXTS = {
    "sentence": (0, "sentences: n_x have {0}, n_y the word, n_xy both"),
    "next": (
        1,
        "pairs of adjacent sentences: n_x have {0} in the first, n_y the word in the second, n_xy both",
    ),
    "previous": (
        -1,
        "pairs of adjacent sentences: n_x have {0} in the second, n_y the word in the first, n_xy both",
    ),
}
# These are highest for a word seen once, which says nothing.
_FAVOURING_RARE_WORDS = ("pmi", "npmi", "log_ratio")
_ENOUGH = 3
_MOST_GROUP_TABLES = 40


def collocates(
    db: Database,
    word: str,
    *,
    context: str = "window",
    window: int | None = None,
    left: int | None = None,
    right: int | None = None,
    lemma: bool = False,
    exact: bool = False,
    pos: Sequence[str] = (),
    include_all: bool = False,
    min_count: int | None = None,
    sort: str = "log_likelihood",
    top: int | None = None,
) -> Result:
    """The words near a word or phrase, with four counts and the scores that follow from them.

    `context` is window, sentence, next or previous. A window reaches `window` tokens (5) to each side,
    unless `left` or `right` says otherwise. `pos` chooses among the collocates.
    """
    context = one_of(("window", *_SENTENCE_CONTEXTS), context, "context")
    ranking, notes = _ranking(db, sort, COLLOCATE_ORDERS, pos, include_all, min_count, top)
    phrase = find_phrase(db, word, lemma=lemma, exact=exact)
    if context == "window":
        reach = 5 if window is None else window
        span = {"left": reach if left is None else left, "right": reach if right is None else right}
        if not 0 <= min(span.values()) <= max(span.values()) <= WIDEST_WINDOW or not any(span.values()):
            raise KotodbError(f"a window reaches 0 to {WIDEST_WINDOW} tokens to each side, and not 0 to both")
        counts = "window_counts"
        units = f"tokens: n_x are within {span['left']} before or {span['right']} after {{0}}, "
        units += "n_y are the word, n_xy both"
    elif (window, left, right) != (None, None, None):
        raise KotodbError(f"--window, --left and --right do not apply to --context {context}")
    else:
        step, units = _SENTENCE_CONTEXTS[context]
        counts, span = "sentence_counts", {"step": step}
    phrase.count(db)
    result = db.query(phrase.before(_scored("collocates", counts)), **phrase.parameters, **span, **ranking)
    return result.noting(phrase.note, f"Of n {units.format(phrase.text)}.", *notes)


def keyness(
    db: Database,
    by: str,
    *,
    pos: Sequence[str] = (),
    include_all: bool = False,
    min_count: int | None = None,
    sort: str = "log_likelihood",
    top: int | None = None,
) -> Result:
    """Each group's characteristic words against all other groups, counted by documents.

    `by` is a column of `documents` or an expression on them, such as `year(date)`. `top` is for each group.
    """
    ranking, notes = _ranking(db, sort, KEYNESS_ORDERS, pos, include_all, min_count, top)
    values = f"select doc_id, {_grouping(db, by)} as value from documents"
    [(groups, ungrouped)] = db.rows(f"select count(distinct value), count(*) - count(value) from ({values})")
    if groups < 2:
        raise KotodbError(f"keyness compares groups, but {by} has {'only one' if groups else 'no'} value")
    grouped = f"select * from ({values}) where value is not null"
    result = db.query(_scored("keyness", "group_counts", grouped=grouped), **ranking)
    if groups <= _MOST_GROUP_TABLES:
        sizes = db.rows(
            f"select cast(value as varchar), count(*) from ({grouped}) group by value order by value"
        )
        rows = """select word, pos, df, df_rest, log_likelihood, log_ratio, jaccard
            from result where cast("group" as varchar) = $name"""
        total = sum(size for _, size in sizes)
        titles = {name: f"{name}: {size:,} documents against {total - size:,}" for name, size in sizes}
        result.shown_as(*(Section(title, rows, {"name": name}) for name, title in titles.items()))
    return result.noting(
        f"Documents with no {by} are left out: {ungrouped:,}." if ungrouped else None, *notes
    )


def _ranking(
    db: Database,
    sort: str,
    orders: Sequence[str],
    pos: Sequence[str],
    include_all: bool,
    min_count: int | None,
    top: int | None,
) -> tuple[dict[str, object], list[str]]:
    """The values that choose and order the rows, and notes on what they leave out."""
    sort = one_of(orders, sort, "order")
    require_positive(min_count=min_count, top=top)
    values, notes = word_filter(db, pos, include_all)
    min_count = min_count or (_ENOUGH if sort in _FAVOURING_RARE_WORDS else 1)
    if min_count > 1:
        notes.append(f"Words with a count under {min_count} are left out (--min-count).")
    return values | {"sort": sort, "min_count": min_count, "top": top}, notes


def _scored(final: str, counts: str, **first: str) -> str:
    """A ranking's query, after the steps that it reads."""
    files = {"listed_words": "listed_words", "counts": counts, "tested": "log_likelihood"}
    steps = first | {name: models.query_text(f"exploration/{file}") for name, file in files.items()}
    ctes = ",\n\n".join(f"{name} as (\n{sql}\n)" for name, sql in steps.items())
    return f"with {ctes}\n\nselect * from (\n{models.query_text(f'exploration/{final}')}\n)"


def _grouping(db: Database, by: str) -> str:
    columns = db.store.columns("documents")
    if named := [column for column in columns if column.lower() == by.lower()]:
        return identifier(named[0])
    try:
        duckdb.SQLExpression(by)
        db.store.execute(f"select (\n{by}\n) from documents where false group by 1")
    except (duckdb.Error, KotodbError):
        raise KotodbError(
            f"{by} is neither a column of documents nor an expression on them; they are {', '.join(columns)}"
        ) from None
    return f"(\n{by}\n)"
