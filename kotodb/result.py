"""The rows that an analysis returns."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import pairwise
from typing import TYPE_CHECKING, Any, Self

from kotodb.store import Store

if TYPE_CHECKING:
    import pandas
    import polars
    import pyarrow


@dataclass(frozen=True)
class Section:
    """One titled table of a report for people. Its SQL reads the whole result, in order, as `result`."""

    title: str
    sql: str
    parameters: Mapping[str, Any] = field(default_factory=dict)
    right_aligned: tuple[str, ...] = ()


@dataclass(repr=False, eq=False)
class Result:
    """One tidy table. Iterating gives a dict for each row."""

    store: Store
    query: str
    parameters: Mapping[str, Any] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    """What a reader should know: filters applied, words replaced, stale models."""
    sections: list[Section] = field(default_factory=list)
    """How `--format table` lays the rows out, if not as they are."""
    in_one_query: "Result | None" = None
    """What `sql` shows, if the rows were computed in slices."""
    _table: "pyarrow.Table | None" = None

    def shown_as(self, *sections: Section) -> Self:
        self.sections = list(sections)
        return self

    def noting(self, *notes: str | None) -> Self:
        self.notes += filter(None, notes)
        return self

    @property
    def is_fetched(self) -> bool:
        return self._table is not None

    @property
    def sql(self) -> str:
        """The query with its values written in, to paste into any DuckDB client."""
        import sqlglot

        if self.in_one_query is not None:
            return self.in_one_query.sql
        text = self.query
        tokens = sqlglot.tokenize(text, dialect="duckdb")
        for sign, name in reversed(list(pairwise(tokens))):
            if sign.token_type == sqlglot.TokenType.PARAMETER and name.text in self.parameters:
                value = sqlglot.exp.convert(self.parameters[name.text]).sql(dialect="duckdb")
                text = (
                    text[: sign.start] + (f"({value})" if value[0] == "-" else value) + text[name.end + 1 :]
                )
        return text

    def to_arrow(self) -> "pyarrow.Table":
        if self._table is None:
            self._table = self.store.arrow(self.query, self.parameters)
        return self._table

    def to_pandas(self) -> "pandas.DataFrame":
        return self.to_arrow().to_pandas()

    def to_polars(self) -> "polars.DataFrame":
        import polars

        return polars.DataFrame(self.to_arrow())

    @property
    def columns(self) -> list[str]:
        return self.to_arrow().column_names

    def __iter__(self) -> Iterator[dict[str, Any]]:
        for batch in self.to_arrow().to_batches(max_chunksize=10_000):
            yield from batch.to_pylist()

    def __len__(self) -> int:
        return self.to_arrow().num_rows

    def __repr__(self) -> str:
        from kotodb.output.table import text_table

        rows = [tuple(row.values()) for row in self.to_arrow().slice(0, 20).to_pylist()]
        return text_table(self.columns, rows) + f"\n{len(self):,} rows"
