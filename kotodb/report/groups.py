"""The report's sections on groups of documents."""

from collections.abc import Sequence

from kotodb.charts.chart import COLOURS, Chart, Row, labelled
from kotodb.charts.words import bars
from kotodb.database import Database
from kotodb.exploration import keyness
from kotodb.quoting import identifier
from kotodb.report.topic import Topic, command_line

_CHOSEN_COLUMNS = 2
_MOST_VALUES = 60
_SHOWN_GROUPS = 16
_WORDS = 8
_LONGEST_NAME = 60
_BEYOND_CHANCE = 15.1
# Columns that fill the grid's rows, by the number of groups; and a chart's width in each.
_COLUMNS = {2: 2, 3: 3, 5: 3, 6: 3, 9: 3}
_WIDTHS = {2: 420, 3: 250, 4: 160}


def groups(db: Database, by: Sequence[str]) -> list[Topic]:
    if groupings := by or _groupings(db):
        return [_compared(db, f"groups-{number}", each) for number, each in enumerate(groupings, 1)]
    missing = (
        f"No metadata column sorts the documents into 2 to {_MOST_VALUES} groups. Load a table with such a "
        "column, or give `kotodb report` a column or an expression with `--by`."
    )
    return [Topic("groups-1", "Groups", command_line(db, "keyness", "--by", "COLUMN"), missing=missing)]


def _groupings(db: Database) -> list[str]:
    """The first columns, or years or months of dates, that have a few values shared by several documents."""
    found = []
    for name, kind in db.store.rows("select column_name, column_type from (describe documents) offset 2"):
        column = identifier(name)
        is_date = kind.startswith(("DATE", "TIMESTAMP"))
        for value in (f"year({column})", f"strftime({column}, '%Y-%m')", column) if is_date else (column,):
            [(values, documents)] = db.rows(f"select count(distinct {value}), count({value}) from documents")
            if 2 <= values <= min(_MOST_VALUES, documents / 2):
                found.append(name if value == column else value)
                break
        if len(found) == _CHOSEN_COLUMNS:
            break
    return found


def _compared(db: Database, key: str, by: str) -> Topic:
    result = keyness(db, by, top=_WORDS)
    with db.store.exposing(_keyness=result.to_arrow()):
        sizes = db.store.rows(
            """select cast("group" as varchar), any_value(documents),
                list(struct_pack(word, pos, log_likelihood, df, df_rest) order by rank)
            from _keyness group by "group"
            qualify row_number() over (order by any_value(documents) desc, "group") <= ? order by "group" """,
            [_SHOWN_GROUPS],
        )
        total = db.store.value('select count(distinct "group") from _keyness')
    columns = _COLUMNS.get(len(sizes), 4)
    charts = [
        _typical_words(name, documents, rows, COLOURS[number % 6], _WIDTHS[columns])
        for number, (name, documents, rows) in enumerate(sizes)
    ]
    notes = [
        f"Pale bars are under {_BEYOND_CHANCE} (p = 0.0001): among many words, chance gives such values."
    ]
    if total > len(sizes):
        notes.append(f"The {len(sizes)} largest of {total:,} groups are shown.")
    missing = "No word is commoner in one group than in the others."
    command = command_line(db, "keyness", "--by", by)
    return Topic(key, f"Groups by {by}", command, charts, notes + result.notes, missing, columns)


def _typical_words(group: str, documents: int, keyness: list[Row], colour: str, width: int) -> Chart:
    rows = labelled(keyness, "log_likelihood", "df", "df_rest")
    caption = f"Words typical of its {documents:,} document{'s' * (documents > 1)}."
    chart = bars(group[:_LONGEST_NAME], caption, rows, "log_likelihood", "log-likelihood", colour, width)
    pale = {"test": f"datum.log_likelihood < {_BEYOND_CHANCE}", "value": 0.35}
    chart.spec["encoding"]["opacity"] = {"condition": pale, "value": 1}
    return chart
