"""DuckDB's SQL as Spark's. sqlglot does most of it; each function here mends one thing that it gets wrong."""

import sqlglot
from sqlglot import exp

# Functions that sqlglot passes on under their DuckDB names. `?` is the argument.
_FUNCTIONS = {
    "error": "raise_error(?)",
    # Spark's SQL lacks it, but ships the library that has it.
    "lgamma": "double(reflect('org.apache.commons.math3.special.Gamma', 'logGamma', double(?)))",
    # Like `sum`, it skips NULLs, and is NULL if nothing is left.
    "list_sum": "reduce(?, double(null), (_sum, _term) -> coalesce(_sum + _term, _sum, _term))",
}


def to_spark(sql: str) -> str:
    tree = sqlglot.parse_one(sql, dialect="duckdb")
    for mend in (_drop_hints, _divide_as_doubles, _keep_series_ascending, _unnest_structs, _zip_unnests):
        mend(tree)
    _replace_functions(tree)
    return tree.sql(dialect="spark", comments=False, unsupported_level=sqlglot.ErrorLevel.RAISE)


def _drop_hints(tree: exp.Expr) -> None:
    for cte in tree.find_all(exp.CTE):
        cte.set("materialized", None)


def _divide_as_doubles(tree: exp.Expr) -> None:
    """With a literal such as 0.5 in it, Spark would divide decimals, and keep as few as six places."""
    for division in list(tree.find_all(exp.Div)):
        division.set("this", exp.cast(division.this, "double", copy=False))


def _keep_series_ascending(tree: exp.Expr) -> None:
    """Where DuckDB's series is empty, Spark's counts down. sqlglot guards only `range`."""
    for series in reversed(list(tree.find_all(exp.GenerateSeries))):
        if not (series.args.get("is_end_exclusive") or series.args.get("step")):
            is_empty = exp.GT(this=series.args["start"].copy(), expression=series.args["end"].copy())
            series.replace(exp.If(this=is_empty, true=exp.Array(), false=series.copy()))


def _unnest_structs(tree: exp.Expr) -> None:
    """`unnest(list, max_depth := 2)` makes a column of each field."""
    for unnest in list(tree.find_all(exp.Explode)):
        if [option.sql("duckdb") for option in unnest.expressions] == ["max_depth := 2"]:
            unnest.replace(exp.Anonymous(this="inline", expressions=[unnest.this]))


def _zip_unnests(tree: exp.Expr) -> None:
    """DuckDB steps through the lists of one SELECT together; Spark would give every combination."""
    for select in list(tree.find_all(exp.Select)):
        columns = [column for column in select.expressions if isinstance(column.unalias(), exp.Explode)]
        if len(columns) > 1:
            lists = exp.Anonymous(this="arrays_zip", expressions=[each.unalias().this for each in columns])
            names = [exp.to_identifier(each.alias) for each in columns]
            rows = exp.Anonymous(this="inline", expressions=[lists])
            alias = exp.TableAlias(this=exp.to_identifier("_zipped"), columns=names)
            select.append("laterals", exp.Lateral(this=rows, view=True, alias=alias))
            for column in columns:
                column.replace(exp.column(column.alias, "_zipped"))


def _replace_functions(tree: exp.Expr) -> None:
    for call in reversed(list(tree.find_all(exp.Anonymous))):  # inner calls first
        if template := _FUNCTIONS.get(call.name.lower()):
            spelling = sqlglot.parse_one(template, dialect="spark")
            call.replace(exp.replace_placeholders(spelling, *call.expressions))
