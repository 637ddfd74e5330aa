"""The ranked list of words."""

from collections.abc import Mapping, Sequence
from typing import Any

from kotodb import models
from kotodb.checks import one_of
from kotodb.database import Database
from kotodb.result import Result
from kotodb.slices import compute_in_slices
from kotodb.text.parts_of_speech import chosen_tags

_COUNTS = ("cf", "df")
# These take a pass over every token, so they are listed only when they are asked for.
_HALVES = ("positive", "negative", "prior")
MEASURES = (*_COUNTS, "adaptation", "burstiness", "idf", "residual_idf", *_HALVES)
WORD_CLASSES = ("content", "function", "symbol", "other")


def words(
    db: Database,
    *,
    pos: str | Sequence[str] = (),
    word_class: str | None = None,
    sort: str = "cf",
    ascending: bool = False,
    at_least: Mapping[str, float] | None = None,
    at_most: Mapping[str, float] | None = None,
    top: int | None = None,
    include_all: bool = False,
) -> Result:
    """Words ranked by one of `MEASURES`, within bounds on any of them, such as `at_least={"df": 20}`.

    Stop words and symbols are left out unless asked for.
    """
    tags = chosen_tags(pos)
    word_class = None if word_class is None else one_of(WORD_CLASSES, word_class, "word class")
    sort = one_of(MEASURES, sort, "measure")
    bounds = [
        (one_of(MEASURES, name, "measure"), sign, limit)
        for sign, limits in ((">=", at_least), ("<=", at_most))
        for name, limit in (limits or {}).items()
    ]
    bounded = {name for name, _, _ in bounds}
    sql = f"select * from (\n{models.query_text('corpus/ranked_words')}\n)"
    if needs_halves := bool({sort, *bounded} & set(_HALVES)):
        sql += f"\ninner join (select word, pos, {', '.join(_HALVES)} from adaptation) using (word, pos)"
    for number, (name, sign, _) in enumerate(bounds):
        sql += f"\n{'and' if number else 'where'} {name} {sign} $bound{number}"
    # Of equal ratios, the one that more documents vouch for comes first.
    ties = "word, pos" if sort in _COUNTS else "df desc, word, pos"
    sql += f"\norder by {sort} {'asc' if ascending else 'desc'} nulls last, {ties}\nlimit $top"
    parameters: dict[str, Any] = {
        "pos": tags,
        "word_class": word_class,
        "top": top,
        "include_all": include_all,
    }
    parameters |= {f"bound{number}": limit for number, (_, _, limit) in enumerate(bounds)}
    if needs_halves and (sliced := compute_in_slices(db, "adaptation", *db.compile("from adaptation"))):
        result = db.query(models.compose(sql, sliced), **parameters)
        result.in_one_query = Result(db.store, *db.compile(sql, **parameters))
    else:
        result = db.query(sql, **parameters)
    left_out = "Stop words" if pos or word_class else "Stop words and symbols"
    return result.noting(
        None if include_all else f"{left_out} are left out; --all shows them.",
        None if {sort, *bounded} & set(_COUNTS) else "Rare words give extreme values; try --min df=10.",
    )
