"""Trains, tests and stores the connectivity methods."""

from kotodb import models
from kotodb.checks import one_of
from kotodb.connectivity.fitting import MOST_TOKENS, TEST_PAIRS, Fitting, drop_model
from kotodb.connectivity.judging import connect_evaluate
from kotodb.connectivity.scoring import COMMAND, METHODS, PAPER_METHODS, judge_pairs
from kotodb.database import Database
from kotodb.progress import progress_bar
from kotodb.result import Result

NEGATIVES = ("random", "same-document", "paper")
RULES = ("plain", "paper")


def connect_train(
    db: Database, *, negatives: str = "random", rules: str = "plain", paper_only: bool = False
) -> Result:
    """Tunes and stores every method, replacing the last model. Returns what `connect_evaluate` does.

    `paper_only` is quicker: it leaves out `combined`, the tf-idf baseline and the segmenter.
    """
    negatives, rules = one_of(NEGATIVES, negatives, "kind of negatives"), one_of(RULES, rules, "set of rules")
    db.require_corpus()
    fitting = Fitting(db, negatives, rules)
    methods = PAPER_METHODS if paper_only else METHODS
    with db.writing(), progress_bar("Training", db.shows_progress) as advance:
        drop_model(db, temporary=False)
        db.materialize("connect_documents", "connectivity/documents", tokens=MOST_TOKENS)
        is_sampled = db.value("select (select count(*) from _tokens) > sum(tokens) from connect_documents")
        fitting.count()
        advance(1, 8)
        fitting.tune([method for method in methods if method != "combined"])
        advance(2, 8)
        if not paper_only:
            fitting.combine()
        advance(6, 8)
        fitting.label_pairs("test", TEST_PAIRS)
        judge_pairs(db, methods)
        _publish(db, negatives, rules)
        advance(7, 8)
        _train_segmenter(db, paper_only)
        db.record_build(COMMAND)
    note = f"Trained on a seeded sample of at most {MOST_TOKENS:,} tokens." if is_sampled else None
    return connect_evaluate(db).noting(note)


def _train_segmenter(db: Database, paper_only: bool) -> None:
    if paper_only:
        # An earlier one would pass for current.
        db.store.execute("delete from _segment_weights")
    else:
        from kotodb.segmentation.fit import fit_segmenter

        with db.store.making_room():
            fit_segmenter(db)


def _publish(db: Database, negatives: str, rules: str) -> None:
    for table, rows, parameters in (
        ("connectivity_methods", "select *, ?, ? from _connect_methods order by method", [negatives, rules]),
        (
            "connectivity_parts",
            "select doc_id, part from connect_parts join connect_documents using (doc) order by 1",
            [],
        ),
        ("connectivity_test_scores", models.query_text("connectivity/test_scores"), []),
    ):
        db.store.execute(f"delete from {table}")
        db.store.execute(f"insert into {table} {rows}", parameters)
