"""Relations on Spark, by name: each is a temporary view, of a query or of the Parquet written for it."""

from collections.abc import Collection, Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

import pyarrow as pa
import pyarrow.parquet as pq
from sqlglot.expressions import DataType

from kotodb import models
from kotodb.spark.layout import LOADED, Layout
from kotodb.spark.translate import to_spark
from kotodb.store import Store

if TYPE_CHECKING:
    from pyspark.sql import SparkSession

_PARTITIONS = "spark.sql.shuffle.partitions"


class Engine:
    def __init__(self, session: "SparkSession", layout: Layout) -> None:
        self.session = session.newSession()  # the caller's views and settings stay as they are
        self.layout = layout

    def shuffle_into(self, partitions: int) -> None:
        """Spark's default of 200 suits neither a small corpus nor a large one. The user's choice stands."""
        if not self.session.sparkContext.getConf().contains(_PARTITIONS):
            self.session.conf.set(_PARTITIONS, partitions)

    def read(self, name: str) -> None:
        self.session.read.parquet(self._address(name)).createOrReplaceTempView(name)

    def send(self, name: str, rows: pa.Table) -> None:
        self.layout.folder(name).mkdir()
        pq.write_table(rows, self.layout.chunk(name, 0, 0))
        self.read(name)

    def define(self, name: str, sql: str | None = None) -> None:
        """Without `sql`, the file of that name beside this module has it."""
        sql = sql or (Path(__file__).parent / "sql" / f"{name}.sql").read_text(encoding="utf-8")
        self.session.sql(sql).createOrReplaceTempView(name)

    def write(self, name: str, sql: str | None = None, types: Mapping[str, str] | None = None) -> None:
        self.define(name, sql)
        rows = self.session.table(name)
        if types:
            rows = rows.selectExpr(
                *(f"cast(`{column}` as {kind}) `{column}`" for column, kind in types.items())
            )
        rows.write.parquet(self._address(name), compression="zstd")
        # Hadoop's checksums and marks would trip a tool that reads every file of a folder.
        for file in self.layout.folder(name).glob("[._]*"):
            file.unlink()
        self.session.read.schema(rows.schema).parquet(self._address(name)).createOrReplaceTempView(name)

    def compute(self, views: Collection[str], store: Store) -> Iterator[str]:
        """Writes these models and the stored ones that they read, naming each before it starts on it.

        The empty corpus in `store` gives the word lists and the type of every column.
        """
        for name in models.in_order(views):
            model = models.models().get(name)
            if model is None:
                if name not in LOADED:
                    self.send(f"_list{name}", store.arrow(f"select * from {name}"))
                    self.define(name, f"select * from _list{name}")
            elif model.storage or name in views:
                yield name
                self.write(name, to_spark(model.sql), spark_types(store, name))
            else:
                self.define(name, to_spark(model.sql))

    def _address(self, name: str) -> str:
        """With its scheme, or a cluster would look for it in HDFS. Hadoop wants no percent-encoding."""
        return f"file:///{self.layout.folder(name).as_posix().lstrip('/')}"


def spark_types(store: Store, name: str) -> dict[str, str]:
    columns = store.rows(f"select column_name, column_type from (describe {name})")
    return {column: DataType.build(kind, "duckdb").sql("spark") for column, kind in columns}
