"""The `.sql` files: what their headers say, what they depend on, and how they compose.

`sql/SUBJECT/NAME.sql` defines the relation NAME, `sql/SUBJECT/queries/NAME.sql` the parameterized query
`SUBJECT/NAME`, and `sql/SUBJECT/tables.sql` the tables that the subject's commands fill.
"""

import re
import tomllib
import zlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from kotodb.errors import KotodbError

_PACKAGE = Path(__file__).parent
_SQL = _PACKAGE / "sql"
_HEADER = re.compile(r"(?:--.*\n)*")
_COLUMN = re.compile(r"^(\w+): (.+(?:\n  .+)*)", re.MULTILINE)
_READ = re.compile(r"--.*|(?:\b(?:from|join)\s+|,\s*(?=_))(\w+)")
_PACKAGED: set[str] = set()
_STORED = re.compile(r"^@stored (by document|by paragraph|whole|as a sum of (.+))$", re.MULTILINE)


@dataclass(frozen=True)
class Model:
    """One `.sql` file. It is a view, unless its header asks for a table that every write keeps current:

    - `@stored by document` or `by paragraph`: each row depends on one `doc`, or one of its paragraphs;
    - `@stored as a sum of A, B`: these columns add up over documents, and the others are the key;
    - `@stored whole`: it is small, and recomputed.
    """

    name: str
    header: str
    sql: str

    @classmethod
    def read(cls, name: str, path: Path) -> "Model":
        text = path.read_text(encoding="utf-8")
        sql = _HEADER.sub("", text, count=1)
        _PACKAGED.add(sql.strip())
        return cls(name, re.sub("(?m)^-- ?", "", text.removesuffix(sql)), sql.strip())

    @property
    def is_public(self) -> bool:
        return not self.name.startswith("_")

    @property
    def description(self) -> str:
        return " ".join(self.header.partition("\n\n")[0].split())

    @property
    def column_descriptions(self) -> dict[str, str]:
        own = _COLUMN.findall(self.header.partition("\n\n")[2])
        return shared_columns() | {column: " ".join(text.split()) for column, text in own}

    @cached_property
    def storage(self) -> str | None:
        stored = _STORED.search(self.header)
        return stored and ("sum" if stored[2] else stored[1])

    @property
    def summed_columns(self) -> list[str]:
        stored = _STORED.search(self.header)
        return stored[2].split(", ") if stored and stored[2] else []


@cache
def models() -> dict[str, Model]:
    paths = sorted(path for path in _SQL.glob("*/*.sql") if path.stem != "tables")
    return {path.stem: Model.read(path.stem, path) for path in paths}


@cache
def query_text(name: str) -> str:
    subject, _, stem = name.partition("/")
    return Model.read(name, _SQL / subject / "queries" / f"{stem}.sql").sql


@cache
def table_definitions() -> str:
    paths = [_PACKAGE / "schema.sql", *sorted(_SQL.glob("*/tables.sql"))]
    return "\n".join(path.read_text(encoding="utf-8") for path in paths)


def definitions_digest() -> str:
    """Changes whenever a release would create different views or tables."""
    parts = (table_definitions(), (_SQL / "columns.toml").read_text(encoding="utf-8"), *models().values())
    return str(zlib.crc32("".join(map(str, parts)).encode()))


@cache
def dependencies(sql: str) -> tuple[str, ...]:
    """The relations that a query reads. Written as `main.NAME`, one is never replaced, and does not count."""
    if sql not in _PACKAGED:
        return parsed_dependencies(sql)
    # Parsing the files would add half a second to a load. A test holds them to what this pattern sees.
    return tuple(sorted({*_READ.findall(sql)} & _relation_names()))


def parsed_dependencies(sql: str) -> tuple[str, ...]:
    import sqlglot

    try:
        tree = sqlglot.parse_one(sql, dialect="duckdb")
    except sqlglot.errors.SqlglotError as error:
        raise KotodbError(f"cannot restrict this query: {str(error).splitlines()[0]}") from None
    own = {cte.alias.lower() for cte in tree.find_all(sqlglot.exp.CTE)}
    names = {table.name.lower() for table in tree.find_all(sqlglot.exp.Table) if not table.db} - own
    return tuple(sorted(names & _relation_names()))


@cache
def _relation_names() -> set[str]:
    return {"documents", *models(), *re.findall(r"create table if not exists (\w+)", table_definitions())}


def in_order(names: Iterable[str], leaves: Iterable[str] = ()) -> list[str]:
    """These relations and all that they read, each after what it reads. `leaves` are not looked into."""
    ordered: dict[str, None] = {}
    opened = models().keys() - set(leaves)

    def visit(name: str) -> None:
        if name not in ordered:
            for dependency in dependencies(models()[name].sql) if name in opened else ():
                visit(dependency)
            ordered[name] = None

    for name in names:
        visit(name)
    return list(ordered)


def compose(sql: str, replacements: Mapping[str, str], shared: Mapping[str, str] | None = None) -> str:
    """A query that reads each of `replacements` in place of the relation of that name.

    Every model between the query and a replaced relation becomes a CTE, which hides the stored view or
    table. `shared` are further CTEs, for the replacements to read.
    """
    steps: dict[str, str] = {}
    for name in in_order(dependencies(sql), leaves=replacements):
        if name in replacements:
            steps[name] = f"not materialized ({replacements[name]})"
        elif name in models() and steps.keys() & set(dependencies(models()[name].sql)):
            # What is worth storing is worth computing once; views stay open to filters, as they are on disk.
            hint = "" if models()[name].storage else "not materialized "
            steps[name] = f"{hint}(\n{models()[name].sql}\n)"
    first = {name: f"materialized ({body})" for name, body in (shared or {}).items()}
    ctes = ",\n\n".join(f"{name} as {body}" for name, body in (first | steps).items())
    return f"with {ctes}\n\nselect * from (\n{sql}\n)" if steps else sql


def filtered(condition: str, by_paragraph: bool = False) -> dict[str, str]:
    """Replacements that restrict the corpus to the rows that meet a condition on `doc` (or `paragraph`)."""
    kinds = {"by paragraph"} if by_paragraph else {"by paragraph", "by document"}
    names = ["_sentences", "_tokens", *(model.name for model in models().values() if model.storage in kinds)]
    if not by_paragraph:
        names.append("_documents")
    return {name: f"select * from main.{name} where {condition}" for name in names}


@cache
def shared_columns() -> dict[str, str]:
    return tomllib.loads((_SQL / "columns.toml").read_text(encoding="utf-8"))
