"""Scores the corpus's own adjacent sentences, each with a model that never saw their document."""

from kotodb import models
from kotodb.connectivity import scoring
from kotodb.connectivity.fitting import MOST_TOKENS, Fitting, drop_model
from kotodb.connectivity.staging import stage_corpus, stage_words
from kotodb.database import Database
from kotodb.errors import KotodbError
from kotodb.progress import progress_bar
from kotodb.result import Result

COMMAND = "connect corpus"
_TOKENS_AT_ONCE = 2_000_000
_MOST_FOLDS = 20


def connect_corpus(db: Database, *, method: str | None = None, folds: int = 3) -> Result:
    """Fills the view `connectivity`, and returns a summary of it.

    Each fold of the documents is scored by a model trained on the others, with the options of the last
    `connect_train`. The stored model is left as it is.
    """
    db.require_build(scoring.COMMAND)
    method = scoring.trained_method(db, method)
    if not 2 <= folds <= _MOST_FOLDS:
        raise KotodbError(f"--folds must be between 2 and {_MOST_FOLDS}")
    [(negatives, rules)] = db.rows("select distinct negatives, rules from connectivity_methods")
    fitting = Fitting(db, negatives, rules, temporary=True)
    with db.writing(), progress_bar("Scoring", db.shows_progress) as advance:
        db.store.execute("delete from _connectivity")
        db.materialize("connect_folds", "connectivity/folds", folds=folds, tokens=_TOKENS_AT_ONCE)
        for fold in range(folds):
            advance(fold, folds)
            others = f"select d.* from main._documents d join connect_folds using (doc) where fold <> {fold}"
            sample = models.compose(models.query_text("connectivity/documents"), {"_documents": others})
            db.materialize("connect_documents", sample, tokens=MOST_TOKENS)
            fitting.count()
            if method == "combined":
                fitting.combine()
            else:
                fitting.tune([method])
            _score_fold(db, fold, method, rules)
        drop_model(db, temporary=True)
        db.record_build(COMMAND)
    return db.query("connectivity/corpus_summary").noting("Every pair is in the view `connectivity`.")


def _score_fold(db: Database, fold: int, method: str, rules: str) -> None:
    for (batch,) in db.rows(
        "select distinct batch from connect_folds where fold = $fold order by 1", fold=fold
    ):
        db.materialize(
            "connect_documents",
            "from connect_folds where fold = $fold and batch = $batch",
            fold=fold,
            batch=batch,
        )
        stage_corpus(db, rules, keep_all=True)
        if method != "combined":
            stage_words(db, from_tokens=rules == "paper")
        db.materialize("connect_pairs", "connectivity/adjacent_units")
        scoring.judge_pairs(db, [method])
        db.store.execute(
            """insert into _connectivity
            select doc, paragraph, sentence, has_next, method, score, connected
            from connect_verdicts inner join connect_units on unit = pair order by doc, sentence"""
        )
