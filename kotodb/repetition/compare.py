"""The models on documents that they were not fitted to."""

from kotodb import models
from kotodb.checks import one_of
from kotodb.database import Database
from kotodb.progress import progress_bar
from kotodb.repetition import MODELS
from kotodb.result import Result, Section

_FITTED_TO_ONE_HALF = {
    "_ddf": "select word_id, k, ddf from _halves where not is_held_out",
    "_corpus_size": "select count(*) as documents from _documents "
    "where doc not in (select doc from _held_out_documents)",
    "_smoothing": "select cast(0.5 as double) as prior",
    "_modelled_words": """
        select word_id, [{'k': i, 'or_more': i = 10} for i in range(1, 11)] || [{'k': 2, 'or_more': true}]
            || coalesce(list({'k': k, 'or_more': false}) filter (is_held_out and k >= 10), []) as wanted
        from _halves group by word_id having bool_or(k > 1 and not is_held_out)""",
}
_HALVES = """
select word_id, tf as k, doc in (select doc from _held_out_documents) as is_held_out, count(*) as ddf
from _term_frequency group by all"""
_TABLE = """
select band as "df(2)", words, cases, model, bits, bits_saved as saved,
    printf('%.3f to %.3f', saved_low, saved_high) as "95% interval", ddf_error
from result where word_class = $word_class"""


def katz_compare(db: Database, *, baseline: str = "katz3") -> Result:
    """Fits each model to half of the documents and tests it on the rest, by word class and by df(2).

    `bits` is the mean cost of tf given tf >= 2, and `bits_saved` how much less that is than the baseline's.
    """
    baseline = one_of(MODELS, baseline, "model")
    sql = models.compose(models.query_text("repetition/compare"), _FITTED_TO_ONE_HALF, {"_halves": _HALVES})
    with progress_bar("Comparing the models", db.shows_progress):
        result = db.query(sql, models=list(MODELS), baseline=baseline)
        classes = dict.fromkeys(row["word_class"] for row in result)
    if not classes:
        return result.noting(
            "Nothing to compare: no word is repeated within a document in both halves of the corpus. "
            "Use more or longer documents."
        )
    title = "{} words: bits for tf given tf >= 2, and bits saved against " + baseline
    return result.shown_as(
        *(Section(title.format(name.capitalize()), _TABLE, {"word_class": name}) for name in classes)
    )
