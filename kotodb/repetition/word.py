"""A word's parameters, and how well each model fits its counts."""

import re
from typing import Any

from kotodb import models
from kotodb.database import Database
from kotodb.errors import KotodbError
from kotodb.lookup import absent
from kotodb.phrases import Phrase, find_phrase
from kotodb.repetition import MODELS
from kotodb.result import Result, Section

Query = tuple[str, dict[str, Any]]

_COUNTED = "select word, pos from words where list_contains($words, word) order by cf desc, pos"
_PARAMETERS = """
select word, pos, cf, df, alpha, gamma, beta, decay2, decay3, xu_head, xu_tail
from result where k = 0 and model = 'xu'"""
_EXPECTED = ", ".join(f"printf('%.1f', max(expected) filter (model = '{name}')) as {name}" for name in MODELS)
_BY_K = f"""
select if(k = 10, '10+', k::varchar) as k, max(observed) as observed, {_EXPECTED}
from result where word = $word and pos = $pos group by result.k order by result.k"""
_ORDER = "order by list_position($typed, word), cf desc, pos, list_position($models, model), k"


def katz_word(db: Database, *typed: str, pos: str | None = None) -> Result:
    """The parameters of words or compounds, with observed and expected documents for each model and k."""
    if not typed:
        raise KotodbError("name at least one word")
    found = [find_phrase(db, text, pos=pos) for text in typed]
    phrases = {phrase.text: phrase for phrase in found}
    words = [text for text, phrase in phrases.items() if phrase.is_word]
    counted = db.rows(_COUNTED, words=words) if words else []
    present = [(text, tag) for text, phrase in phrases.items() for tag in _tags(db, phrase, counted, pos)]
    parts: list[Query] = [_compound(phrase) for phrase in phrases.values() if not phrase.is_word]
    if words:
        parts.append((models.query_text("repetition/word"), {"words": words, "pos": pos}))
    result = _union(db, parts, _ORDER, typed=list(phrases), models=list(MODELS))
    title = "{} ({}): documents with k occurrences"
    fits = (
        Section(title.format(word, tag), _BY_K, {"word": word, "pos": tag}, ("k", *MODELS))
        for word, tag in present
    )
    return result.shown_as(Section("Parameters", _PARAMETERS), *fits).noting(*(each.note for each in found))


def _tags(db: Database, phrase: Phrase, counted: list[tuple[Any, ...]], pos: str | None) -> list[str]:
    """The parts of speech to show it as. Fails, saying why, if there is none."""
    if not phrase.is_word:
        phrase.count(db)
        return ["phrase"]
    tags = [tag for word, tag in counted if word == phrase.text]
    if not tags:
        raise absent(db, phrase.text)
    if pos is not None and pos not in tags:
        raise KotodbError(f"{phrase.text} does not occur as {pos}, only as {', '.join(tags)}")
    return tags if pos is None else [pos]


def _compound(phrase: Phrase) -> Query:
    """The same query, on a corpus whose only word is the compound."""
    alone = {
        "_words": "select 0 as word_id, $words[1] as word, 'phrase' as pos",
        "_ddf": "select 0 as word_id, k, count(*) as ddf "
        "from (select count(*) as k from occurrences group by doc) group by k",
        # As it stands, so that it goes on reading the real words.
        "_pooled_curve": models.models()["_pooled_curve"].sql,
    }
    sql = phrase.before(models.compose(models.query_text("repetition/word"), alone))
    return sql, {"words": [phrase.text], "pos": None, **phrase.parameters}


def _union(db: Database, parts: list[Query], order: str, **parameters: Any) -> Result:
    """The rows of all these queries, each of which keeps its own parameters.

    They are scoped one by one: a compound's CTEs would hide from the scope what the others read.
    """
    queries = []
    for number, (sql, own) in enumerate(parts):
        numbered = {f"{name}_{number}": value for name, value in own.items()}
        scoped, bound = db.compile(re.sub(r"\$\w+", rf"\g<0>_{number}", sql), **numbered)
        queries.append(f"(\n{scoped}\n)")
        parameters |= bound
    return db.whole().query(f"select * from ({' union all '.join(queries)})\n{order}", **parameters)
