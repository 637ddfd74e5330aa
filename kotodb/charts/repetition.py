"""Charts of how words repeat: Hattori's four figures, a word's fit, and the models compared."""

from collections.abc import Iterable
from itertools import groupby

from kotodb.charts.chart import (
    BLUE,
    GREEN,
    GREY,
    INK,
    ORANGE,
    PINK,
    RED,
    Chart,
    Row,
    Spec,
    label,
    labelled,
    mark,
    number,
    pick,
    series,
    tooltip,
    word_labels,
)
from kotodb.repetition import MODELS

# Poisson last, so that the others look the same in a chart without it.
_MODELS = sorted(MODELS, key="poisson".__eq__)
_MODEL_COLOURS = [ORANGE, RED, GREEN, BLUE, GREY]
_CURVES = 6
_STEADY_WORDS = 24  # the curves of rarer words are mostly noise
_COMPARED_WORDS = 18
_DECAYS = ("decay2", "decay3")
_K = number("k", "k", scale={"domain": [1, 8], "padding": 10}, axis={"values": [*range(1, 9)], "format": "d"})
_CHANCE: Spec = {"title": "P(k+1|k)", "scale": {"domain": [0, 1]}, "axis": {"tickCount": 5}}


def hattori_figures(study: Iterable[Row], by_word: Iterable[Row]) -> list[Chart]:
    """From the rows of `katz_study`, without and with `by_word`. A class with no words has no figure."""
    words = list(by_word)
    function, content = (
        [row for row in words if row["word_class"] == name] for name in ("function", "content")
    )
    spread = [row for row in study if row["word_class"] == "content"]
    charts = [_curves(function, "Function", "a level line is what Katz's model assumes")] if function else []
    if content:
        charts += [
            _curves(content, "Content", "a rising line means that each repetition makes another likelier"),
            _spread(spread),
            _decays_by_word(content, spread[0]),
        ]
    return charts


def _spaced(rows: list[Row], count: int, among: int | None = None) -> list[Row]:
    """The rows of words at even steps down the ranking: the very commonest are not typical."""
    ranking = list(dict.fromkeys((row["word"], row["pos"]) for row in rows))[:among]
    chosen = {ranking[int((step + 0.5) * len(ranking) / count)] for step in range(count)}
    return [row for row in rows if (row["word"], row["pos"]) in chosen]


def _curves(words: list[Row], kind: str, reading: str) -> Chart:
    rows = labelled(_spaced(words, _CURVES, among=_STEADY_WORDS), "k", "p_repeat")
    return Chart(
        f"{kind} words",
        f"The chance of one more occurrence after k, for a few common {kind.lower()} words; {reading}.",
        rows,
        {
            "encoding": {"x": _K, "y": number("p_repeat", **_CHANCE)},
            "layer": [
                mark("line", {"color": label("word", legend=None)}),
                mark("point", series("word") | tooltip(rows)),
            ],
            # Shared, it would give colour and shape a legend each.
            "resolve": {"scale": {"color": "independent", "shape": "independent"}},
        },
    )


def _with_decays(layers: list[Spec], names: list[str], level: str, values: Spec) -> Spec:
    """Layers of a curve over k, above a dashed line for each of Katz's decay factors."""
    colours = {"domain": [*names, *_DECAYS], "range": [*[BLUE, INK][: len(names)], ORANGE, RED]}
    colour = label("measure", scale=colours, legend={"symbolType": "stroke", "symbolDash": [1, 0]})
    decays = mark(
        "rule", {"y": number(level, **_CHANCE), "color": colour}, strokeDash=[6, 4], strokeWidth=1.6
    )
    return {"layer": [decays | values, {"encoding": {"x": _K}, "layer": layers}]}


def _spread(content: list[Row]) -> Chart:
    rows = pick(content, "measure", "k", "mean", "q1", "median", "q3")
    mean, median = ({"y": number(name), "color": {"datum": name}} for name in ("mean", "median"))
    layers = [
        mark("area", {"y": number("q1"), "y2": {"field": "q3"}}, color=BLUE, opacity=0.15),
        mark("line", mean, strokeWidth=1),
        mark("line", median, strokeWidth=2.2),
        mark("point", {"y": number("median")} | tooltip(rows), color=BLUE),
    ]
    for layer in layers:
        layer["encoding"]["y"] |= _CHANCE
    words = content[0]["words"]
    return Chart(
        f"{words:,} content word{'s' * (words > 1)}, with quartiles shaded",
        "The median, mean and quartiles (shaded) of the chance of one more occurrence, against the median "
        "constant decay of Katz's models with two and three parameters (dashed).",
        rows,
        _with_decays(layers, ["median", "mean"], "median", {"transform": [{"filter": "datum.k == null"}]}),
    )


def word_curve() -> Chart:
    """The report's word search fills in the rows: `k`, `df`, `p_repeat`, `decay2` and `decay3`."""
    curve = {"y": number("p_repeat", **_CHANCE), "color": {"datum": "observed"}}
    details = tooltip([{"k": 1, "df": 1, "p_repeat": 1.0}])
    decays = [{"filter": "datum.k == 1"}, {"fold": _DECAYS, "as": ["measure", "decay"]}]
    layers = [mark("line", curve), mark("point", curve | details)]
    return Chart(
        "",
        "The chance that a document with k occurrences of the word has another, against the constant decays "
        "of Katz's models (dashed).",
        [],
        _with_decays(layers, ["observed"], "decay", {"transform": decays}) | {"width": 340, "height": 220},
    )


def _decays_by_word(content: list[Row], shares: Row) -> Chart:
    curves = labelled(_spaced(content, _COMPARED_WORDS), "k", "p_repeat", *_DECAYS)
    rows = [
        {"word": first["word"], "P(2|1)": first["p_repeat"], "P(3|2)": second["p_repeat"]}
        | pick([first], *_DECAYS)[0]
        for first, second in zip(*([row for row in curves if row["k"] == k] for k in (1, 2)), strict=True)
    ]
    rows.sort(key=lambda row: -row["decay3"])
    measures = ["P(2|1)", "P(3|2)", *_DECAYS]
    chance = number("value", "probability", scale={"zero": False}, axis={"tickCount": 6})
    between = {"x": chance | {"field": "decay2"}, "x2": {"field": "decay3"}}
    points = mark("point", {"x": chance} | series("key", measures, [PINK, BLUE, ORANGE, RED]) | tooltip(rows))
    return Chart(
        "Decay factors, word by word",
        f"P(2|1) and P(3|2) beside both decay factors for content words from common to rare; P(3|2) lies "
        f"between the decays for {shares['share_between_decays']:.0%} of all {shares['words']:,}, and below "
        f"decay3 for {shares['share_below_decay3']:.0%}.",
        rows,
        {
            "encoding": {"y": label("word", axis={"grid": True})},
            "layer": [
                mark("rule", between, color="#cbd2d9", strokeWidth=4),
                points | {"transform": [{"fold": measures}]},
            ],
        },
    )


def word_fits(result: Iterable[Row]) -> list[Chart]:
    """From the rows of `katz_word`: a chart for each word."""
    fits = [row for row in result if row["k"] > 0]
    labels = word_labels(fits)
    return [
        _fit(labels[word], pick(rows, "k", "model", "observed", "expected"))
        for word, rows in groupby(fits, lambda row: (row["word"], row["pos"]))
    ]


def _fit(word: str, rows: list[Row]) -> Chart:
    highest = max(max(row["observed"], row["expected"]) for row in rows)
    # Not logarithmic throughout, since a count may be 0.
    scale = {"type": "symlog", "domain": [0, highest * 1.2], "nice": False}
    ticks = [
        0,
        *(step * 10**power for power in range(9) for step in (1, 3) if step * 10**power <= highest * 1.2),
    ]
    documents: Spec = {
        "title": "documents (log scale above 1)",
        "scale": scale,
        "axis": {"values": ticks, "format": ",d"},
    }
    expected = {"y": number("expected", **documents)}
    models = series("model", _MODELS, _MODEL_COLOURS)
    k = label(
        "k", "occurrences in a document, k", axis={"labelExpr": "datum.value == 10 ? '10+' : datum.value"}
    )
    observed = mark("bar", {"y": number("observed", aggregate="max", **documents)}, color="#d9dee3")
    return Chart(
        f"{word}: observed (bars) and expected",
        "The documents with exactly k occurrences, and how many each model expects.",
        rows,
        {
            "encoding": {"x": k},
            "layer": [
                observed,
                mark("line", expected | {"color": models["color"]}),
                mark("point", expected | models, size=32),
            ],
        },
    )


def model_comparison(result: Iterable[Row], baseline: str = "katz3") -> list[Chart]:
    """From the rows of `katz_compare`: bits saved and the error of ddf(k), for each word class."""
    # 5+ repeats two other bands, and Poisson's loss would squeeze the rest into one spot.
    shown = [row for row in result if row["band"] != "5+" and row["model"] != "poisson"]
    models = _MODELS[:-1]
    common = {
        "y": label("band", "words by df(2)", axis={"grid": True, "tickBand": "extent"}),
        "yOffset": label("model", scale={"domain": models}),
        "color": series("model", models, _MODEL_COLOURS)["color"],
    }
    saved = number("bits_saved", f"bits saved against {baseline} (higher is better)", axis={"tickCount": 6})
    error = number("ddf_error", "relative error (lower is better)", axis={"format": ".0%", "tickCount": 6})
    shape = {"shape": series("model", models)["shape"]}
    charts = []
    for name, group in groupby(shown, lambda row: row["word_class"]):
        rows = pick(
            group, "band", "words", "model", "bits", "bits_saved", "saved_low", "saved_high", "ddf_error"
        )
        interval = mark(
            "rule", {"x": saved | {"field": "saved_low"}, "x2": {"field": "saved_high"}}, strokeWidth=2
        )
        savings = [mark("point", {"x": saved} | shape | tooltip(rows))]
        if any(row["saved_low"] is not None for row in rows):
            savings.insert(0, interval)
        charts += [
            Chart(
                f"{name.capitalize()} words: bits saved, with 95% intervals",
                f"How many fewer bits than {baseline} each model needs for a word's count in a held-out "
                "document that repeats it.",
                rows,
                {"height": 190, "encoding": common, "layer": savings},
            ),
            Chart(
                f"{name.capitalize()} words: error of ddf(k)",
                "How far each model is from the number of held-out documents with exactly k occurrences.",
                rows,
                {"height": 190} | mark("bar", common | {"x": error} | tooltip(rows)),
            ),
        ]
    return charts
