"""Scores the staged pairs with the stored model."""

from collections.abc import Sequence

from kotodb import models
from kotodb.database import Database
from kotodb.errors import KotodbError

COMMAND = "connect train"
PAPER_METHODS = ("sum", "mean", "exp")
METHODS = (*PAPER_METHODS, "tfidf", "combined")
_MOST_WORD_PAIRS = 500_000_000


def trained_method(db: Database, method: str | None) -> str:
    """By default, the best that the model has."""
    trained = [name for (name,) in db.rows("select method from _connect_methods order by method")]
    if method is None:
        return "combined" if "combined" in trained else "exp"
    if method not in trained:
        advice = "train without --paper-only" if method in METHODS else f"choose from {', '.join(trained)}"
        raise KotodbError(f"the model has no method {method!r}: {advice}")
    return method


def refuse_too_many_word_pairs(db: Database) -> None:
    """They grow as the square of a sentence's length."""
    if (total := db.value("connectivity/word_pair_total")) > _MOST_WORD_PAIRS:
        raise KotodbError(
            f"these sentences are too long: they make {total:,} word pairs, and the limit is "
            f"{_MOST_WORD_PAIRS:,}. Does the text lack its 。?"
        )


def score_pairs(db: Database, methods: Sequence[str]) -> None:
    """Fills `connect_scores` from `connect_pairs`; the paper's methods use `connect_settings`."""
    db.store.execute(
        "create or replace temp table connect_scores "
        "(method varchar, s double, t double, pair bigint, score double)"
    )
    add = "insert into connect_scores by name"
    if set(methods) & set(PAPER_METHODS):
        refuse_too_many_word_pairs(db)
        db.store.execute(f"{add} {models.query_text('connectivity/paper_scores')}")
    if "tfidf" in methods:
        db.store.execute(f"{add} {models.query_text('connectivity/tfidf_scores')}")
    if "combined" in methods:
        from kotodb.connectivity.combined import PairEvidence

        db.store.insert("connect_scores", PairEvidence(db).scores())


def judge_pairs(db: Database, methods: Sequence[str]) -> None:
    """Fills `connect_verdicts` from `connect_pairs`."""
    db.materialize(
        "connect_settings",
        "select method, s, t from _connect_methods where list_contains($methods, method) and s is not null",
        methods=list(methods),
    )
    score_pairs(db, methods)
    db.materialize("connect_verdicts", "connectivity/verdicts", methods=list(methods))
