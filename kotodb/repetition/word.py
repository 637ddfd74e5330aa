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
    parts: list[Query] = [(models.query_text("repetition/word"), {"words": words, "pos": pos})] if words else []
    parts += [_compound(phrase) for phrase in phrases.values() if not phrase.is_word]
    sql, parameters = _union(db, parts)
    result = Result(db.store, f"{sql}\n{_ORDER}", parameters | {"typed": list(phrases), "models": list(MODELS)})
    present = dict.fromkeys((row["word"], row["pos"]) for row in result)
    for text in phrases:
        if not any(word == text for word, _ in present):
            tags = db.value("select list(pos order by cf desc, pos) from words where word = $word", word=text)
            if tags:
                raise KotodbError(f"{text} does not occur as {pos}, only as {', '.join(tags)}")
            raise absent(db, text)
    title = "{} ({}): documents with k occurrences"
    fits = (
        Section(title.format(word, tag), _BY_K, {"word": word, "pos": tag}, ("k", *MODELS))
        for word, tag in present
    )
    return result.shown_as(Section("Parameters", _PARAMETERS), *fits).noting(*(each.note for each in found))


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


def _union(db: Database, parts: list[Query]) -> Query:
    """The rows of all these queries, each of which keeps its own parameters.

    They are scoped one by one: a compound's CTEs would hide from the scope what the others read.
    """
    queries, parameters = [], {}
    for number, (sql, own) in enumerate(parts):
        numbered = {f"{name}_{number}": value for name, value in own.items()}
        scoped, bound = db.compile(re.sub(r"\$\w+", rf"\g<0>_{number}", sql), **numbered)
        queries.append(f"(\n{scoped}\n)")
        parameters |= bound
    return f"select * from ({' union all '.join(queries)})", parameters
