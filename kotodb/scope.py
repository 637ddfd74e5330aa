"""`--where` and `--max-paragraphs`: the part of the corpus that a query sees."""

from dataclasses import dataclass

import duckdb

from kotodb import models
from kotodb.checks import require_positive
from kotodb.errors import KotodbError

_IN_SCOPE = "doc in (select doc from _scope)"
_OPENING = "paragraph <= $scope_paragraphs"


@dataclass(frozen=True)
class Scope:
    where: str | None = None
    """A condition on `documents`. It changes N, the number of documents."""
    max_paragraphs: int | None = None
    """Only each document's opening paragraphs count. N stays as it is."""

    def __post_init__(self) -> None:
        require_positive(max_paragraphs=self.max_paragraphs)
        if self.where is not None:
            try:
                duckdb.SQLExpression(self.where)
            except duckdb.Error:
                raise KotodbError(f"--where is not one SQL condition: {self.where}") from None

    def __bool__(self) -> bool:
        return self.where is not None or self.max_paragraphs is not None

    def restrict(self, sql: str) -> tuple[str, dict[str, int]]:
        """The query on this part of the corpus, and the parameters that this adds."""
        if not self:
            return sql, {}
        replacements, shared = {}, {}
        if self.where is not None:
            chosen = f"select * from main.documents where (\n{self.where}\n)"
            shared["_scope"] = "select doc from main._documents where doc_id in (select doc_id from _chosen)"
            shared = {"_chosen": chosen} | shared
            replacements = models.filtered(_IN_SCOPE) | {"documents": "select * from _chosen"}
        if self.max_paragraphs is not None:
            condition = _OPENING if self.where is None else f"{_OPENING} and {_IN_SCOPE}"
            whole = {name for name, model in models.models().items() if model.storage == "by document"}
            replacements = {name: body for name, body in replacements.items() if name not in whole}
            replacements |= models.filtered(condition, by_paragraph=True)
        sql = models.compose(sql, replacements, shared)
        if self.max_paragraphs and _OPENING in sql:
            return sql, {"scope_paragraphs": self.max_paragraphs}
        return sql, {}
