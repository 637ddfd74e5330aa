"""Counts, tunes and tests the connectivity methods, each on documents of its own."""

from kotodb import models
from kotodb.connectivity.judging import connect_evaluate
from kotodb.connectivity.scoring import COMMAND, PAPER_METHODS, judge_pairs
from kotodb.connectivity.staging import MOST_TOKENS, stage_corpus
from kotodb.database import Database
from kotodb.errors import KotodbError
from kotodb.progress import progress_bar
from kotodb.result import Result

NEGATIVES = ("random", "same-document", "paper")
RULES = ("plain", "paper")
GRID = (1000, 100, 10, 1, 0.1, 0.01, 0.001, 0.0001, 0.00001)
# Connected pairs; each comes with an unconnected one.
_TEST_PAIRS = 10_000
_GRID_PAIRS = 5_000
_FEWEST_DOCUMENTS = 10


def connect_train(db: Database, *, negatives: str = "random", rules: str = "plain") -> Result:
    """Tunes and stores every method, replacing the last model. Returns what `connect_evaluate` does."""
    for name, choice, choices in (("negatives", negatives, NEGATIVES), ("rules", rules, RULES)):
        if choice not in choices:
            raise KotodbError(f"unknown {name} {choice!r}; choose from {', '.join(choices)}")
    db.require_corpus()
    with db.writing(), progress_bar("Training", db.shows_progress) as advance:
        _keep(db, "_connect_stop_words", "select word from stop_words")
        sample_note = _split(db, negatives, rules)
        advance(1, 4)
        _keep(db, "_connect_words", models.query_text("connectivity/word_counts"))
        _keep(db, "_connect_pairs", models.query_text("connectivity/pair_counts"))
        _keep(db, "_connect_totals", models.query_text("connectivity/totals"))
        advance(2, 4)
        _tune(db, negatives, rules)
        advance(3, 4)
        _label_pairs(db, "test", negatives, _TEST_PAIRS)
        judge_pairs(db, PAPER_METHODS)
        _publish(db)
        db.record_build(COMMAND)
    return connect_evaluate(db).noting(sample_note)


def _split(db: Database, negatives: str, rules: str) -> str | None:
    db.materialize("connect_documents", "connectivity/documents")
    left_out = db.store.value("delete from connect_documents where tokens_before >= ?", [MOST_TOKENS])
    stage_corpus(db, rules)
    db.materialize("connect_parts", "connectivity/parts", negatives=negatives, pairs=_TEST_PAIRS)
    usable = db.value("select count(distinct doc) from connect_units where has_next")
    if usable < _FEWEST_DOCUMENTS:
        raise _too_small(f"{usable} {'has' if usable == 1 else 'have'} them", rules)
    return f"A seeded sample of {MOST_TOKENS:,} tokens left out {left_out:,} documents." if left_out else None


def _too_small(found: str, rules: str) -> KotodbError:
    return KotodbError(
        f"the corpus is too small to train on: it needs at least {_FEWEST_DOCUMENTS} documents (better, "
        f"hundreds) with two sentences on one line{' that --rules paper keeps' if rules == 'paper' else ''}, "
        f"and {found}"
    )


def _label_pairs(db: Database, part: str, negatives: str, pairs: int) -> None:
    db.materialize(
        "connect_pairs", "connectivity/labelled_pairs", part=part, negatives=negatives, pairs=pairs
    )
    if not db.value("select count(*) from connect_pairs"):
        needed = "two or more paragraphs (lines)" if negatives == "same-document" else "adjacent sentences"
        raise KotodbError(
            f"the corpus is too small for --negatives {negatives}: it needs more documents with {needed}"
        )


def _tune(db: Database, negatives: str, rules: str) -> None:
    _label_pairs(db, "tuning", negatives, _GRID_PAIRS)
    db.materialize(
        "connect_settings",
        "from unnest($methods) as m(method), unnest($grid) as a(s), unnest($grid) as b(t)",
        methods=list(PAPER_METHODS),
        grid=[float(weight) for weight in GRID],
    )
    db.materialize("connect_scores", "connectivity/paper_scores")
    if not (
        db.value("select pairs from _connect_totals") and db.value("select count(*) from connect_scores")
    ):
        raise _too_small("too few of their sentences have a noun, verb or adjective", rules)
    best = models.query_text("connectivity/best_settings")
    _keep(db, "_connect_methods", f"select *, $1 as negatives, $2 as rules from ({best})", negatives, rules)


def _publish(db: Database) -> None:
    for table, rows in {
        "connectivity_methods": "select * from _connect_methods order by method",
        "connectivity_parts": "select doc_id, part from connect_parts join connect_documents using (doc) "
        "order by doc_id",
        "connectivity_test_scores": models.query_text("connectivity/test_scores"),
    }.items():
        db.store.execute(f"delete from {table}; insert into {table} {rows}")


def _keep(db: Database, table: str, sql: str, *parameters: object) -> None:
    db.store.execute(f"create or replace table {table} as {sql}", parameters)
