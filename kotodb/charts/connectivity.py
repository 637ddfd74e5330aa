"""Charts of the connectivity methods: accuracy, scores, confusion matrices, and one pair's words."""

from collections.abc import Iterable
from typing import Any

from kotodb import models
from kotodb.charts.chart import BLUE, INK, RED, Chart, Row, label, mark, number, pick, tooltip
from kotodb.database import Database

_SIDES = ("connected", "unconnected")
_BINS = 40
_MOST_WORDS = 20


def accuracy(evaluation: Iterable[Row]) -> Chart:
    """From the rows of `connect_evaluate`."""
    rows = pick(
        evaluation, "method", "accuracy", "accuracy_low", "accuracy_high", "f_connected", "f_unconnected"
    )
    lowest = min(0.5, *(row["accuracy_low"] or row["accuracy"] for row in rows))
    share = number(
        "accuracy", "accuracy (0.5 is chance)", scale={"domain": [lowest, 1]}, axis={"tickCount": 6}
    )
    interval = {"x": share | {"field": "accuracy_low"}, "x2": {"field": "accuracy_high"}}
    return Chart(
        "Accuracy on the test pairs",
        "The share of pairs that each method judges rightly, with its 95% interval.",
        rows,
        {
            "width": 640,
            "height": {"step": 38},
            "encoding": {"y": label("method", axis={"grid": True})},
            "layer": [
                mark("rule", interval, color=BLUE, strokeWidth=2, clip=True),
                mark("point", {"x": share} | tooltip(rows), color=BLUE, size=70),
                mark("text", {"x": share, "text": number("accuracy", format=".3f")}, dy=-12),
            ],
        },
    )


def method_charts(db: Database, method: Row) -> list[Chart]:
    """The test scores and the confusion matrix for one row of `connect_evaluate`."""
    name = method["method"]
    scores = "select label as is_connected, score from connectivity_test_scores where method = $method"
    caption = (
        "The scores of test pairs that truly are and are not adjacent; those right of the dashed threshold "
        "are judged connected."
    )
    return [
        histogram(db, f"{name}: scores and threshold", caption, scores, method["threshold"], method=name),
        _confusion(method),
    ]


def histogram(
    db: Database, title: str, caption: str, scores: str, threshold: float | None = None, **parameters: Any
) -> Chart:
    """`scores` is a query for `is_connected` and `score`."""
    sql = f"with scores as ({scores}) select * from (\n{models.query_text('report/score_bins')}\n)"
    rows = db.store.arrow(sql, {"bins": _BINS, **parameters}).to_pylist()
    is_logarithmic = any(row["is_logarithmic"] for row in rows)
    rows = pick(rows, "kind", "low", "high", "pairs")
    scale = {"nice": False} | ({"type": "log"} if is_logarithmic else {"zero": False})
    score = number(
        "low", "score (outer bars include the tails)", scale=scale, axis={"grid": False, "tickCount": 6}
    )
    bars = {
        "x": score,
        "x2": {"field": "high"},
        "y": number("pairs", "pairs", axis={"tickCount": 4, "tickMinStep": 1}),
        "y2": {"datum": 0},
        "color": label("kind", scale={"domain": _SIDES, "range": [BLUE, RED]}),
    }
    layers = [mark("rect", bars | tooltip(rows), opacity=0.55)]
    if threshold is not None and (threshold > 0 or not is_logarithmic):
        line = mark("rule", {"x": score}, color=INK, strokeDash=[5, 3], strokeWidth=1.5)
        layers.append(line | {"data": {"values": [{"low": threshold}]}})
    return Chart(title, caption, rows, {"height": 170, "layer": layers})


def _confusion(method: Row) -> Chart:
    cells = ("true_positives", "false_negatives", "false_positives", "true_negatives")
    sides = [(truth, judged) for truth in _SIDES for judged in _SIDES]
    rows = [
        {"truth": truth, "judged": judged, "pairs": method[cell]}
        for (truth, judged), cell in zip(sides, cells, strict=True)
    ]
    shade = number("pairs", scale={"range": ["#f4f8fb", "#8cc2e6"], "zero": True}, legend=None)
    plain = {"ticks": False, "domain": False, "labelPadding": 6}
    return Chart(
        f"{method['method']}: confusion matrix",
        f"Pairs by truth and verdict: accuracy {method['accuracy']:.3f}, mean F {method['mean_f']:.3f}.",
        rows,
        {
            "width": 260,
            "height": 190,
            "encoding": {"x": label("judged", "judged", axis=plain), "y": label("truth", "truth")},
            "layer": [
                mark("rect", {"color": shade}, stroke="white", strokeWidth=3),
                mark("text", {"text": number("pairs", format=",")}, fontSize=16),
            ],
        },
    )


def drivers(explanation: Iterable[Row]) -> list[Chart]:
    """From the rows of `connect_explain`. Only the combined method has them."""
    rows = pick((row for row in explanation if row["kind"] == "driver"), "driver", "log_odds")
    encoding = {
        "y": label("driver"),
        "x": number("log_odds", "log-odds for (above 0) or against connection", axis={"tickCount": 5}),
        "color": {"condition": {"test": "datum.log_odds < 0", "value": RED}, "value": BLUE},
    }
    spec = mark("bar", encoding) | {"width": 300, "height": {"step": 22}}
    return [Chart("What drove the verdict", "What each kind of evidence adds.", rows, spec)] if rows else []


def word_pairs(explanation: Iterable[Row]) -> list[Chart]:
    """From the rows of `connect_explain`, which lists the strongest pairs first."""
    everything = list(explanation)
    verdict = next(row for row in everything if row["kind"] == "verdict")
    rows = pick((row for row in everything if row["kind"] == "word pair"), "first_word", "second_word", "pmi")
    for side in ("first_word", "second_word"):
        kept = list(dict.fromkeys(row[side] for row in rows))[:_MOST_WORDS]
        rows = [row for row in rows if row[side] in kept]
    if not rows:
        return []
    reach = max(abs(row["pmi"]) for row in rows) or 1
    scale = {"domain": [-reach, 0, reach], "range": ["#eba575", "#f7f7f7", "#6db3de"], "interpolate": "rgb"}
    judged = _SIDES[not verdict["connected"]]
    across = {"ticks": False, "domain": False, "labelLimit": 54}
    chart = Chart(
        f"PMI of word pairs: {judged} ({verdict['method']} {verdict['score']:.3g})",
        "The pointwise mutual information of each word of the first sentence with each of the second.",
        rows,
        {
            "width": {"step": 56},
            "height": {"step": 30},
            "encoding": {
                "x": label("second_word", "second sentence", axis=across),
                "y": label("first_word", "first sentence"),
            },
            "layer": [
                mark(
                    "rect", {"color": number("pmi", scale=scale, legend=None)}, stroke="white", strokeWidth=2
                ),
                mark("text", {"text": number("pmi", format=".1f")}),
            ],
        },
    )
    return [chart]
