"""A word's parameters, and how well each model fits its counts."""

from kotodb.database import Database
from kotodb.errors import KotodbError
from kotodb.lookup import absent, find_single_word
from kotodb.repetition import MODELS
from kotodb.result import Result, Section

_PARAMETERS = """
select word, pos, cf, df, alpha, gamma, beta, decay2, decay3, xu_head, xu_tail
from result where k = 0 and model = 'xu'"""
_EXPECTED = ", ".join(f"printf('%.1f', max(expected) filter (model = '{name}')) as {name}" for name in MODELS)
_BY_K = f"""
select if(k = 10, '10+', k::varchar) as k, max(observed) as observed, {_EXPECTED}
from result where word = $word and pos = $pos group by result.k order by result.k"""


def katz_word(db: Database, *typed: str, pos: str | None = None) -> Result:
    """Each word's parameters, with observed and expected documents for each model and k."""
    if not typed:
        raise KotodbError("name at least one word")
    found = {text: find_single_word(db, text) for text in typed}
    words = list(dict.fromkeys(each.words[0] for each in found.values()))
    result = db.query("repetition/word", words=words, pos=pos, models=list(MODELS))
    present = db.rows(
        "select word, pos from katz where list_contains($words, word) order by cf desc, pos", words=words
    )
    for text, each in found.items():
        tags = [tag for word, tag in present if word == each.words[0]]
        if not tags:
            raise absent(db, text)
        if pos is not None and pos not in tags:
            raise KotodbError(f"{text} does not occur as {pos}, only as {', '.join(tags)}")
    tables = [
        Section(
            f"{word} ({tag}): documents with k occurrences", _BY_K, {"word": word, "pos": tag}, ("k", *MODELS)
        )
        for word, tag in sorted(present, key=lambda row: words.index(row[0]))
        if pos in (None, tag)
    ]
    result.shown_as(Section("Parameters", _PARAMETERS), *tables)
    return result.noting(*(each.note for each in found.values()))
