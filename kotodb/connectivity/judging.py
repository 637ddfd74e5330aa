"""Uses the trained model: its test results, scores for new pairs, and the reasons for one verdict."""

from collections.abc import Iterable
from itertools import islice
from pathlib import Path

from kotodb import models
from kotodb.connectivity.scoring import COMMAND, PAPER_METHODS, judge_pairs, trained_method
from kotodb.connectivity.staging import stage_pairs, stage_words
from kotodb.database import Database
from kotodb.result import Result, Section

_PAIRS_AT_ONCE = 50_000
_CONFUSION = """
    select
        unnest(['connected', 'unconnected']) as truth,
        unnest([true_positives, false_positives]) as "judged connected",
        unnest([false_negatives, true_negatives]) as "judged unconnected"
    from result where method = $method"""
_SUMMARY = """
    select
        method, accuracy, printf('%.3f to %.3f', accuracy_low, accuracy_high) as "95% interval",
        f_connected as "F connected", f_unconnected as "F unconnected", mean_f as "mean F",
        printf('%g', s) as s, printf('%g', t) as t, threshold
    from result"""
_EXPLANATION = {
    "verdict": ("Verdict", "method, connected, score, threshold"),
    "driver": ("What drove it (above 0 is for, below 0 against)", "driver, log_odds"),
    "repeated word": ("Repeated words", "first_word as word, log_odds"),
    "word pair": ("Word pairs with the highest PMI", "first_word, second_word, pmi, n, first_n, second_n"),
}


def connect_evaluate(db: Database) -> Result:
    """Each method's confusion matrix, accuracy and F values on the test documents."""
    stale = db.require_build(COMMAND)
    result = db.query("connectivity/evaluation")
    methods = db.rows("connectivity/evaluation")
    matrices = [Section(method, _CONFUSION, {"method": method}) for method, *_ in methods]
    [(negatives, rules, pairs, documents)] = db.rows(
        """select any_value(negatives), any_value(rules), count(*) // count(distinct method),
            count(distinct first_doc_id)
        from connectivity_methods inner join connectivity_test_scores using (method)"""
    )
    return result.shown_as(*matrices, Section("All methods", _SUMMARY, right_aligned=("s", "t"))).noting(
        f"Tested on {pairs:,} pairs from {documents:,} documents that were neither counted nor tuned on "
        f"(--negatives {negatives}, --rules {rules}).",
        stale,
    )


def connect_score(
    db: Database,
    pairs: str | Path | Iterable[tuple[str, str]],
    *,
    method: str | None = None,
    encoding: str | None = None,
    format: str | None = None,
    sheet: str | None = None,
) -> Result:
    """`score` and `connected` for each pair, in order. A file has the columns `first` and `second`."""
    stale = db.require_build(COMMAND)
    method = trained_method(db, method)
    if isinstance(pairs, str | Path):
        from kotodb.loader.document import ReadOptions
        from kotodb.loader.readers import read_rows

        rows = read_rows(
            pairs, ("first", "second"), ReadOptions(encoding=encoding, format=format, sheet=sheet)
        )
        pairs = ((row["first"], row["second"]) for row in rows)
    store, remaining = db.store, iter(pairs)
    store.execute(
        "create or replace temp table connect_scored "
        "(first varchar, second varchar, score double, connected boolean)"
    )
    while batch := list(islice(remaining, _PAIRS_AT_ONCE)):
        stage_pairs(db, batch)
        if method != "combined":
            stage_words(db)
        judge_pairs(db, [method])
        store.execute(f"insert into connect_scored {models.query_text('connectivity/scored_rows')}")
    # The verdict leads, or long sentences would push it off the screen.
    layout = Section("", "select score, connected, first, second from result")
    return db.query("select * from connect_scored").shown_as(layout).noting(stale)


def connect_explain(db: Database, first: str, second: str, *, method: str | None = None) -> Result:
    """The verdict on one pair, what drove it, and its word pairs. `kind` tells the rows apart."""
    stale = db.require_build(COMMAND)
    method = trained_method(db, method)
    stage_pairs(db, [(first, second)])
    stage_words(db)
    judge_pairs(db, [method])
    is_scored = db.value("select count(*) from connect_scores")
    db.store.execute(
        "create or replace temp table connect_reasons "
        "(kind varchar, driver varchar, word varchar, log_odds double)"
    )
    if method == "combined" and is_scored:
        from kotodb.connectivity.combined import PairEvidence

        PairEvidence(db).add_reasons()
    result = db.query("connectivity/explanation", smoothed_as=method if method in PAPER_METHODS else "exp")
    kinds = {"verdict", "word pair"} | {kind for (kind,) in db.rows("select kind from connect_reasons")}
    sections = [
        Section(title, f"select {columns} from result where kind = $kind limit 15", {"kind": kind})
        for kind, (title, columns) in _EXPLANATION.items()
        if kind in kinds
    ]
    undecided = "A sentence has no word that this method can use, so the score is the threshold itself."
    return result.shown_as(*sections).noting(None if is_scored else undecided, stale)
