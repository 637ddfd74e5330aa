"""Scores the staged pairs with the stored model."""

from collections.abc import Sequence

from kotodb.database import Database

COMMAND = "connect train"
PAPER_METHODS = ("sum", "mean", "exp")


def judge_pairs(db: Database, methods: Sequence[str]) -> None:
    """Fills `connect_verdicts` from `connect_pairs`."""
    db.materialize(
        "connect_settings",
        "select method, s, t from _connect_methods where list_contains($methods, method)",
        methods=list(methods),
    )
    db.materialize("connect_scores", "connectivity/paper_scores")
    db.materialize("connect_verdicts", "connectivity/verdicts", methods=list(methods))
