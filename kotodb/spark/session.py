"""Starting and stopping Spark, and its failures in one line."""

import os
import re
import shutil
import sys
import warnings
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from kotodb.errors import KotodbError

if TYPE_CHECKING:
    from pyspark.sql import SparkSession

_LOOPBACK = "127.0.0.1"
_ON_THIS_MACHINE = {
    "spark.driver.host": _LOOPBACK,
    "spark.driver.bindAddress": _LOOPBACK,
    "spark.ui.enabled": "false",
    "spark.driver.memory": "3g",
    "spark.executorEnv.PYTHONPATH": str(Path(__file__).parents[2]),
}


@contextmanager
def started(master: str | None = None, settings: Mapping[str, str] | None = None) -> Iterator["SparkSession"]:
    """Under spark-submit, its session. With a local master, one that listens on loopback only."""
    try:
        from pyspark.sql import SparkSession
    except ImportError:
        raise KotodbError(
            "PySpark is not installed; install kotodb with its spark extra: pip install '.[spark]'"
        ) from None
    chosen = dict(settings or {}) | ({"spark.master": master} if master else {})
    if "PYSPARK_GATEWAY_PORT" not in os.environ:
        if not (os.environ.get("JAVA_HOME") or shutil.which("java")):
            raise KotodbError("Spark needs Java 17 or newer; install it, or set JAVA_HOME")
        if chosen.setdefault("spark.master", "local[*]").startswith("local"):
            chosen = _ON_THIS_MACHINE | chosen
            os.environ.setdefault("SPARK_LOCAL_IP", _LOOPBACK)
            os.environ.setdefault("PYSPARK_PYTHON", sys.executable)
        chosen = {
            "spark.log.level": "FATAL",
            "spark.ui.showConsoleProgress": str(sys.stderr.isatty()),
        } | chosen
    with plain_failures(), warnings.catch_warnings():
        warnings.filterwarnings("ignore", ".*pandas")  # kotodb does not use it
        session = SparkSession.Builder().appName("kotodb").config(map=dict(chosen)).getOrCreate()
    try:
        yield session
    finally:
        session.stop()


@contextmanager
def plain_failures() -> Iterator[None]:
    from py4j.protocol import Py4JError
    from pyspark.errors import PySparkException

    try:
        yield
    except (Py4JError, PySparkException) as error:
        # A trace names its root cause last.
        causes = re.findall(r"(?m)^(?:Caused by)?:? ?[\w.]*?(\w*(?:Error|Exception): .+)", str(error))
        cause = causes[-1] if causes else str(error).strip().partition("\n")[0]
        raise KotodbError(f"Spark failed: {cause.removeprefix('KotodbError: ')[:500]}") from error
