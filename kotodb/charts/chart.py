"""A chart with its rows, the look that all share, and shorthands for Vega-Lite."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from kotodb.charts.font import FAMILY
from kotodb.output.table import printable

Row = dict[str, Any]
Spec = dict[str, Any]

# Okabe and Ito's colours, which readers with a colour vision deficiency can tell apart.
BLUE, RED, GREEN, PINK, ORANGE, SKY = "#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9"
INK, GREY = "#1f2933", "#7b8794"
COLOURS = [BLUE, RED, GREEN, PINK, ORANGE, SKY, INK, GREY]
SHAPES = ["circle", "square", "triangle-up", "diamond", "triangle-down", "cross", "triangle-left", "wedge"]

_TEXT = {
    "labelFontSize": 12,
    "titleFontSize": 12,
    "titleFontWeight": 400,
    "labelColor": INK,
    "titleColor": INK,
}
PAGE_FONT = f"Arial, 'Liberation Sans', {FAMILY}, sans-serif"
CONFIG: Spec = {
    "font": PAGE_FONT,
    "background": "white",
    "view": {"stroke": None},
    "axis": {**_TEXT, "gridColor": "#e9ecef", "domainColor": GREY, "tickColor": GREY, "titlePadding": 8},
    "axisX": {"labelAngle": 0},
    "axisYDiscrete": {"ticks": False, "domain": False, "labelPadding": 6, "labelLimit": 130},
    "legend": {
        **_TEXT,
        "orient": "top",
        "title": None,
        "columnPadding": 12,
        "offset": 10,
        "symbolOpacity": 1,
    },
    "title": {"fontSize": 15, "anchor": "start", "color": INK, "offset": 10, "limit": 440},
    "range": {"category": COLOURS, "symbol": SHAPES},
    "point": {"filled": True, "opacity": 1, "size": 48},
    "line": {"strokeWidth": 1.6},
    "bar": {"color": BLUE},
    "text": {"color": INK, "fontSize": 12},
}


@dataclass(frozen=True)
class Chart:
    """The corpus's words belong in `rows` and the title. In `spec`, a string may be read as an expression."""

    title: str
    caption: str
    rows: list[Row]
    spec: Spec

    def drawing(self) -> Spec:
        """The specification with its data. Text is made printable, since SVG cannot hold a control code."""
        values = [
            {name: printable(value) if isinstance(value, str) else value for name, value in row.items()}
            for row in self.rows
        ]
        if isinstance(sources := self.spec.get("data"), list):  # plain Vega
            return self.spec | {"data": [{"name": "rows", "values": values}, *sources]}
        return {"width": 420, "height": 260, "data": {"name": "rows", "values": values}, **self.spec}


def pick(rows: Iterable[Row], *columns: str) -> list[Row]:
    return [{column: row[column] for column in columns} for row in rows]


def number(field: str, title: str | None = None, **more: Any) -> Spec:
    return {"field": field, "type": "quantitative", "title": title, **more}


def label(field: str, title: str | None = None, **more: Any) -> Spec:
    """Categories, in the order of the rows."""
    return {"field": field, "type": "nominal", "title": title, "sort": None, **more}


def mark(kind: str, encoding: Spec | None = None, /, **style: Any) -> Spec:
    return {"mark": {"type": kind, **style}, "encoding": encoding or {}}


def tooltip(rows: Sequence[Row]) -> Spec:
    """Shows every column of the row under the pointer."""
    columns = rows[0] if rows else {}
    formats = {
        name: ",.4~r" if any(isinstance(row[name], float) for row in rows) else "," for name in columns
    }
    return {
        "tooltip": [
            number(name, name, format=formats[name])
            if any(type(row[name]) in (int, float) for row in rows)
            else label(name, name)
            for name in columns
        ]
    }


def series(field: str, names: Sequence[str] = (), colours: Sequence[str] = COLOURS) -> Spec:
    """Both colour and shape, so that a figure survives being printed in grey."""
    if not names:
        return {"color": label(field), "shape": label(field)}
    return {
        "color": label(field, scale={"domain": list(names), "range": list(colours[: len(names)])}),
        "shape": label(field, scale={"domain": list(names)}),
    }


def word_labels(rows: Iterable[Row]) -> dict[tuple[str, str], str]:
    """A name for each word and part of speech: the word alone unless two share its spelling."""
    words = dict.fromkeys((row["word"], row["pos"]) for row in rows)
    spellings = [word for word, _ in words]
    return {(word, pos): word if spellings.count(word) == 1 else f"{word} ({pos})" for word, pos in words}


def labelled(rows: Sequence[Row], *columns: str) -> list[Row]:
    """These columns, after a `word` that tells the rows' words apart."""
    labels = word_labels(rows)
    return [{"word": labels[row["word"], row["pos"]]} | pick([row], *columns)[0] for row in rows]
