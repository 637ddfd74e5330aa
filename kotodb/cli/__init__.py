"""The command line: each module parses its options, calls the library and returns rows to print."""

import sys
from importlib import import_module
from pkgutil import iter_modules

from kotodb.cli.command import group
from kotodb.without_pandas import hide_pandas

app = group("Japanese corpus statistics that live in a database.")

for _module in iter_modules(__path__):
    if _commands := getattr(import_module(f"{__name__}.{_module.name}"), "app", None):
        app.add_typer(_commands)


def main() -> None:
    if sys.argv[1:2] != ["spark"]:
        hide_pandas()
    app(prog_name="kotodb")
