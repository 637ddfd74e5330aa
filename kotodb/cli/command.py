"""What all commands share: the database argument, the common options, printing, and one-line errors."""

import inspect
import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

import typer

from kotodb.errors import KotodbError

if TYPE_CHECKING:
    from kotodb.result import Result

Command = TypeVar("Command", bound=Callable[..., Any])


class Format(StrEnum):
    table = "table"
    csv = "csv"
    tsv = "tsv"
    json = "json"
    jsonl = "jsonl"
    markdown = "markdown"


_BY_SUFFIX = {f".{format}": format for format in Format} | {".md": Format.markdown, ".ndjson": Format.jsonl}


def _option(
    name: str, kind: Any, help: str, flags: tuple[str, ...] = (), default: Any = None, **more: Any
) -> inspect.Parameter:
    annotation = Annotated[kind, typer.Option(*flags, help=help, show_default=False, **more)]
    return inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=annotation)


_DATABASE = inspect.Parameter(
    "database",
    inspect.Parameter.KEYWORD_ONLY,
    annotation=Annotated[Path, typer.Argument(metavar="DB", help="The database file.")],
)
_SCOPE = [
    _option("where", str | None, "Use only the documents that meet this condition.", metavar="SQL"),
    _option("max_paragraphs", int | None, "Use only each document's first N paragraphs.", metavar="N"),
]
_OUTPUT = [
    _option("format", Format | None, "Default: by the name of --output, else table.", case_sensitive=False),
    _option("output", Path | None, "Write the rows to this file.", ("--output", "-o"), metavar="FILE"),
    _option("only_sql", bool, "Print the query instead of running it.", ("--sql",), default=False),
]
_PLOT = _option("plot", Path | None, "Also draw a figure into a .png, .svg or .pdf file.", metavar="FILE")
_RESOURCES = [
    _option("jobs", int | None, "Cores to use. Default: all.", metavar="N", envvar="KOTODB_JOBS"),
    _option(
        "memory",
        str | None,
        "DuckDB's memory, such as 4GB. Default: 1 GB a core, or for sql half of all.",
        metavar="SIZE",
        envvar="KOTODB_MEMORY",
    ),
]


def command(
    app: typer.Typer,
    name: str | None = None,
    *,
    example: str,
    prints: bool = True,
    scoped: bool = False,
    creates: bool = False,
    plot: str | None = None,
) -> Callable[[Command], Command]:
    """Registers a function whose first parameter is the open corpus.

    With `prints` it returns a Result and gets the output options; `scoped` adds --where and
    --max-paragraphs; only with `creates` may the database be missing. `plot` adds --plot, and names the
    function of kotodb.plots that draws the result.
    """

    def register(function: Command) -> Command:
        def run(database: Path, jobs: int | None, memory: str | None, **options: Any) -> None:
            from kotodb.corpus import Corpus

            scope = {option.name: options.pop(option.name) for option in _SCOPE if scoped}
            output = {option.name: options.pop(option.name) for option in _OUTPUT if prints}
            figure = options.pop("plot") if plot else None
            with (
                one_line_errors(),
                Corpus(
                    database, create=creates, jobs=jobs, memory=memory, progress=True, deferred=True
                ) as corpus,
            ):
                corpus.only_prints_sql = output.get("only_sql", False)
                part = corpus.subset(**scope)
                if plot and figure:
                    from kotodb import plots

                    # Before the work, which may be long or replace a model.
                    plots.check(figure, output["only_sql"])
                result = function(part, **options)
                try:
                    if plot and figure:
                        getattr(plots, plot)(part, result, figure)
                finally:  # the rows and notes say why there was nothing to draw
                    if prints:
                        show(result, **output)

        _, *declared = inspect.signature(function).parameters.values()
        own = [parameter.replace(kind=parameter.KEYWORD_ONLY) for parameter in declared]
        shared = [*(_SCOPE if scoped else []), *(_OUTPUT if prints else []), *([_PLOT] if plot else [])]
        declare(run, [_DATABASE, *own, *shared, *_RESOURCES])
        run.__doc__ = function.__doc__
        app.command(name or function.__name__, epilog=example_text(example))(run)
        return function

    return register


def declare(function: Callable[..., Any], parameters: list[inspect.Parameter]) -> None:
    """Makes typer see these as the function's parameters."""
    function.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    function.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}


def group(help: str, name: str | None = None) -> typer.Typer:
    # Plain help: rich's takes longer to import than everything else that --help needs.
    return typer.Typer(
        name=name, help=help, no_args_is_help=True, rich_markup_mode=None, pretty_exceptions_enable=False
    )


def example_text(example: str) -> str:
    return f"\b\nExample:\n  kotodb {example}"


def show(
    result: "Result", format: Format | None = None, output: Path | None = None, only_sql: bool = False
) -> None:
    from kotodb.output.files import replacing
    from kotodb.output.writer import write_rows

    format = format or (_BY_SUFFIX.get(output.suffix.lower(), Format.table) if output else Format.table)
    if output and output.suffix.lower() in (".duckdb", ".xlsx", ".xls", ".parquet"):
        raise KotodbError(
            f"--output writes text, not {output.suffix}; use .csv for Excel, or `kotodb export`"
        )
    with ExitStack() as stack:
        sys.stdout.flush()
        out = sys.stdout.buffer
        if output:
            out = stack.enter_context(stack.enter_context(replacing(output, result.store.path)).open("wb"))
        if only_sql:
            out.write(f"{result.sql}\n".encode())
            notes = []
        else:
            width = shutil.get_terminal_size().columns if out.isatty() else None
            notes = write_rows(result, format, out, to_file=output is not None, width=width)
        out.flush()
    note(*result.notes, *notes)


def note(*messages: str) -> None:
    """Says something on standard error."""
    from kotodb.output.table import printable

    for message in messages:
        typer.echo(printable(message), err=True)


@contextmanager
def one_line_errors() -> Iterator[None]:
    from kotodb.store import plain_errors

    try:
        with plain_errors():
            yield
    except BrokenPipeError:
        raise  # typer ends quietly when the reader of a pipe has gone
    except (KotodbError, OSError, UnicodeError, MemoryError) as error:
        note(f"Error: {str(error) or 'out of memory'}")
        raise typer.Exit(1) from None
