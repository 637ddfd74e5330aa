"""The command line: each module parses its options, calls the library and returns rows to print."""

import atexit
import gc
import os

from kotodb.cli import (
    connect,
    corpus,
    explore,
    export,
    katz,
    keywords,
    report,
    segment,
    spark,
    substrings,
    templates,
    words,
)
from kotodb.cli.command import group
from kotodb.stopping import stop_on_signals
from kotodb.without_pandas import hide_pandas

app = group("Japanese corpus statistics that live in a database.")

# In the order of --help.
for _module in (
    *(corpus, words, explore),
    *(katz, templates, keywords, substrings),
    *(connect, segment),
    *(report, export, spark),
):
    app.add_typer(_module.app)


def main() -> None:
    hide_pandas()
    # BLAS would start threads that spin while they are idle.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Much of a short command is importing, which makes many objects and no garbage.
    gc.set_threshold(50_000)
    # Nor is there any point in sifting them all on the way out.
    atexit.register(gc.freeze)
    stop_on_signals()
    app(prog_name="kotodb")
