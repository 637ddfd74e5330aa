"""`--plot`: a figure for each command, from the database and the command's result."""

from pathlib import Path

from kotodb.charts import connectivity, repetition
from kotodb.charts.files import figure_kind, save_figure
from kotodb.database import Database
from kotodb.errors import KotodbError
from kotodb.repetition.study import katz_study as study
from kotodb.result import Result

_MOST_WORDS = 16


def check(path: str | Path, only_sql: bool = False) -> None:
    """Fails if no figure could be drawn into the path."""
    if only_sql:
        raise KotodbError("--sql prints the query without running it, so it cannot go with --plot")
    figure_kind(path)
    if Path(path).expanduser().is_dir() or not Path(path).expanduser().parent.is_dir():
        raise KotodbError(f"cannot write {path}: it must name a file in an existing folder")


def katz_word(db: Database, result: Result, path: str | Path) -> None:
    """Observed against expected documents by k, in a panel for each word."""
    charts = repetition.word_fits(result)
    if len(charts) > _MOST_WORDS:
        raise KotodbError(f"a figure holds up to {_MOST_WORDS} words, not {len(charts)}")
    save_figure(charts, path, db.store.path)


def katz_study(db: Database, result: Result, path: str | Path) -> None:
    """Hattori's four figures, whether or not the result is by word."""
    is_by_word = "word" in result.columns
    other = study(db, by_word=not is_by_word)
    spread, by_word = (other, result) if is_by_word else (result, other)
    save_figure(repetition.hattori_figures(spread, by_word), path, db.store.path, columns=2)


def katz_compare(db: Database, result: Result, path: str | Path) -> None:
    """The bits that each model saves, and its error, for each word class."""
    baseline = result.parameters["baseline"]
    save_figure(repetition.model_comparison(result, baseline), path, db.store.path, columns=2)


def connect_evaluate(db: Database, result: Result, path: str | Path) -> None:
    """Each method's test scores and confusion matrix. `connect_train` returns the same rows."""
    charts = [chart for method in result for chart in connectivity.method_charts(db, method)]
    save_figure(charts, path, db.store.path, columns=2)


def connect_score(db: Database, result: Result, path: str | Path) -> None:
    """The scores of the user's pairs, by verdict."""
    with db.store.exposing(_scored=result.to_arrow()):
        _verdicts(db, "_scored", path)


def connect_corpus(db: Database, result: Result, path: str | Path) -> None:
    """The scores of the corpus's adjacent sentences, by verdict."""
    _verdicts(db, "connectivity", path)


def _verdicts(db: Database, relation: str, path: str | Path) -> None:
    scores = f"select connected as is_connected, score from {relation}"
    chart = connectivity.histogram(db, "Scores of sentence pairs, by verdict", "", scores)
    save_figure([chart] if chart.rows else [], path, db.store.path)


def connect_explain(db: Database, result: Result, path: str | Path) -> None:
    """The PMI of every word of one sentence with every word of the other, and what drove the verdict."""
    save_figure(connectivity.word_pairs(result) + connectivity.drivers(result), path, db.store.path)
