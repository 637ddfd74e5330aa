"""Puts the corpus, or new text, into the temporary tables that the connectivity queries read.

A unit is one side of a pair: a sentence of the corpus, or a whole text that the user gave.
"""

from collections.abc import Sequence

from kotodb import models
from kotodb.database import Database


def stage_corpus(db: Database, rules: str, keep_all: bool = False) -> None:
    """Reads the documents of `connect_documents`. With `keep_all`, the rules drop no sentence."""
    for table in ("_forms", "_words"):
        _view(db, f"connect{table}", f"select * from {table}")
    tokens = "select _tokens.* from _tokens inner join connect_documents using (doc) where position <= tokens"
    _stage_tokens(db, tokens, rules)
    db.materialize("connect_units", "connectivity/units", keep_all=keep_all or rules == "plain")


def stage_pairs(db: Database, pairs: Sequence[tuple[str, str]]) -> None:
    """Symbols decide what is trained on, but never leave a user's pair without an answer."""
    import pyarrow as pa

    from kotodb.loader.new_text import stage_texts

    units: dict[str, int] = {}
    numbers = [[units.setdefault(text, len(units)) for text in pair] for pair in pairs]
    columns = {"pair": pa.array(range(len(pairs)), pa.int64())}
    for side, name in enumerate(("first", "second")):
        columns[name] = pa.array([pair[side] for pair in pairs], pa.string())
        columns[f"{name}_unit"] = pa.array([pair[side] for pair in numbers], pa.int32())
    with db.store.exposing(_given=pa.table(columns)):
        db.materialize("connect_input", "select * from _given")
    db.materialize("connect_pairs", "select pair, first_unit, second_unit from connect_input")
    stage_texts(db, units)
    for table in ("_forms", "_words"):
        _view(db, f"connect{table}", f"select * from new{table}")
    _stage_tokens(
        db, "select * from new_tokens", db.value("select any_value(rules) from connectivity_methods")
    )
    db.materialize("connect_units", "select doc - 1 as unit, doc, sentence from new_sentences")


def _stage_tokens(db: Database, tokens: str, rules: str) -> None:
    if rules == "paper":
        sql = models.compose(models.query_text("connectivity/paper_tokens"), _reading(tokens))
        db.store.execute(f"create or replace temp table connect_paper_tokens as {sql}")
        _view(db, "connect_tokens", "select * from connect_paper_tokens")
    else:
        _view(db, "connect_tokens", f"select *, false as is_forbidden from ({tokens})")


def stage_words(db: Database, from_tokens: bool = True) -> None:
    """The words that the paper counts. The corpus has them stored, unless rules have filtered its tokens."""
    # The stop words are the model's own: its counts mean nothing under another list.
    replacements = {"stop_words": "select word from _connect_stop_words"}
    if from_tokens:
        replacements |= _reading("select * exclude (is_forbidden) from connect_tokens")
    words = models.compose("select doc, sentence, word from _pair_words", replacements)
    db.store.execute(
        f"""create or replace temp table connect_unit_words as
        select {"distinct" if from_tokens else ""} unit, word
        from ({words}) inner join connect_units using (doc, sentence)"""
    )


def _reading(tokens: str) -> dict[str, str]:
    return {
        "_tokens": tokens,
        "_forms": "select * from connect_forms",
        "_words": "select * from connect_words",
    }


def _view(db: Database, name: str, sql: str) -> None:
    db.store.execute(f"create or replace temp view {name} as {sql}")
