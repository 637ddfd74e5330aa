"""Counts and tunes the connectivity methods, each on documents of its own."""

from collections.abc import Sequence
from dataclasses import dataclass

from kotodb import models
from kotodb.connectivity.scoring import PAPER_METHODS, refuse_too_many_word_pairs, score_pairs
from kotodb.connectivity.staging import stage_corpus, stage_words
from kotodb.database import Database
from kotodb.errors import KotodbError

GRID = (1000, 100, 10, 1, 0.1, 0.01, 0.001, 0.0001, 0.00001)
MOST_TOKENS = 25_000_000
"""A larger corpus is sampled, so that training needs bounded time and memory."""
# Connected pairs; each comes with an unconnected one.
TEST_PAIRS = 10_000
TUNING_PAIRS = 20_000
_FEWEST_DOCUMENTS = 10


@dataclass
class Fitting:
    """Fills the `_connect_*` tables. Temporary ones hide the stored model until they are dropped."""

    db: Database
    negatives: str
    rules: str
    temporary: bool = False

    def keep(self, table: str, sql: str, *parameters: object) -> None:
        kind = "temp table" if self.temporary else "table"
        self.db.store.execute(f"create or replace {kind} {table} as {sql}", parameters)

    def count(self) -> None:
        """Splits `connect_documents`, and counts one part of them."""
        db = self.db
        self.keep("_connect_stop_words", "select word from stop_words")
        stage_corpus(db, self.rules)
        stage_words(db, from_tokens=self.rules == "paper")
        usable = db.value("select count(distinct doc) from connect_units where has_next")
        if usable < _FEWEST_DOCUMENTS:
            raise self._too_small(f"{usable} {'has' if usable == 1 else 'have'} them")
        adjacent = "select unit as first_unit, unit + 1 as second_unit from connect_units where has_next"
        db.materialize("connect_pairs", adjacent)
        refuse_too_many_word_pairs(db)
        db.materialize("connect_parts", "connectivity/parts", negatives=self.negatives, pairs=TEST_PAIRS)
        self.keep("_connect_word_counts", models.query_text("connectivity/word_counts"))
        self.keep("_connect_pair_counts", models.query_text("connectivity/pair_counts"))
        self.keep("_connect_totals", models.query_text("connectivity/totals"))
        if not db.value("select pairs from _connect_totals"):
            raise self._too_few_words()
        self.keep(
            "_connect_methods",
            "select * exclude (negatives, rules) from connectivity_methods limit 0",
        )

    def tune(self, methods: Sequence[str]) -> None:
        """Chooses thresholds, and the paper's weights from its grid."""
        db = self.db
        self.label_pairs("tuning", TUNING_PAIRS)
        db.materialize(
            "connect_settings",
            "from unnest($methods) as m(method), unnest($grid) as a(s), unnest($grid) as b(t)",
            methods=[method for method in methods if method in PAPER_METHODS],
            grid=[float(weight) for weight in GRID],
        )
        score_pairs(db, methods)
        if not db.store.value(
            f"insert into _connect_methods {models.query_text('connectivity/best_settings')}"
        ):
            raise self._too_few_words()

    def combine(self) -> None:
        from kotodb.connectivity.combined import fit_combined

        self.label_pairs("tuning", TUNING_PAIRS)
        with self.db.store.making_room():
            fit_combined(self.db, self.keep, within_document=self.negatives != "random")
        self.db.store.execute("insert into _connect_methods (method, threshold) values ('combined', 0.5)")

    def label_pairs(self, part: str, pairs: int) -> None:
        negatives = self.negatives
        self.db.materialize(
            "connect_pairs", "connectivity/labelled_pairs", part=part, negatives=negatives, pairs=pairs
        )
        if not self.db.value("select count(*) from connect_pairs"):
            needed = (
                "two or more paragraphs (lines)" if negatives == "same-document" else "adjacent sentences"
            )
            raise KotodbError(
                f"the corpus is too small for --negatives {negatives}: it needs more documents with {needed}"
            )

    def _too_few_words(self) -> KotodbError:
        return self._too_small("too few of their sentences have a noun, verb or adjective")

    def _too_small(self, found: str) -> KotodbError:
        kept = " that --rules paper keeps" if self.rules == "paper" else ""
        return KotodbError(
            f"the corpus is too small to train on: it needs at least {_FEWEST_DOCUMENTS} documents (better, "
            f"hundreds) with two sentences on one line{kept}, and {found}"
        )


def drop_model(db: Database, temporary: bool) -> None:
    tables = (
        "select table_name from duckdb_tables() where starts_with(table_name, '_connect_') and temporary = ?"
    )
    for (table,) in db.store.rows(tables, [temporary]):
        db.store.execute(f"drop table {table}")
