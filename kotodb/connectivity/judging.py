"""Uses the trained model: its test results, scores for new pairs, and the reasons for one verdict."""

from collections.abc import Iterable
from pathlib import Path

from kotodb.connectivity.scoring import COMMAND, judge_pairs
from kotodb.connectivity.staging import stage_pairs
from kotodb.database import Database
from kotodb.errors import KotodbError
from kotodb.result import Result, Section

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
    method = _trained(db, method)
    if isinstance(pairs, str | Path):
        from kotodb.loader.document import ReadOptions
        from kotodb.loader.readers import read_rows

        rows = read_rows(
            pairs, ("first", "second"), ReadOptions(encoding=encoding, format=format, sheet=sheet)
        )
        pairs = ((row["first"], row["second"]) for row in rows)
    stage_pairs(db, list(pairs))
    judge_pairs(db, [method])
    # The verdict leads, or long sentences would push it off the screen.
    layout = Section("", "select score, connected, first, second from result")
    return db.query("connectivity/scored_rows").shown_as(layout).noting(stale)


def connect_explain(db: Database, first: str, second: str, *, method: str | None = None) -> Result:
    """The verdict on one pair, and the word pairs behind it. `kind` tells the rows apart."""
    stale = db.require_build(COMMAND)
    method = _trained(db, method)
    stage_pairs(db, [(first, second)])
    judge_pairs(db, [method])
    has_words = db.value("select count(*) from connect_scores")
    return (
        db.query("connectivity/explanation", smoothed_as=method)
        .shown_as(
            Section(
                "Verdict", "select method, connected, score, threshold from result where kind = 'verdict'"
            ),
            Section(
                "Word pairs with the highest PMI",
                "select first_word, second_word, pmi, n, first_n, second_n from result "
                "where kind = 'word pair' limit 15",
            ),
        )
        .noting(None if has_words else "A sentence has no noun, verb or adjective but stop words.", stale)
    )


def _trained(db: Database, method: str | None) -> str:
    trained = [name for (name,) in db.rows("select method from _connect_methods order by method")]
    if method is None:
        return "combined" if "combined" in trained else "exp"
    if method not in trained:
        raise KotodbError(f"the model has no method {method!r}; it has {', '.join(trained)}")
    return method
