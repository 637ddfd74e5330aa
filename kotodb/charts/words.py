"""Rankings as bars, and words that occur together as a network."""

from kotodb.charts.chart import BLUE, COLOURS, INK, PAGE_FONT, Chart, Row, Spec, label, mark, number, tooltip

_WIDTH, _HEIGHT, _MARGIN = 1040, 620, 36
_START = "220 * sqrt(datum.cluster) * {turn}(2.4 * datum.cluster) + 30 * {turn}(2.4 * datum.place)"


def bars(
    title: str, caption: str, rows: list[Row], value: str, axis: str, colour: str = BLUE, width: int = 420
) -> Chart:
    """A bar for each row, named by its first column."""
    is_count = all(isinstance(row[value], int) for row in rows)
    length = number(
        value, axis, axis={"tickCount": width // 140 + 1} | ({"tickMinStep": 1} if is_count else {})
    )
    # Vega's stacking, which one bar a row does not need, fails on a word such as "constructor".
    encoding = {"y": label(next(iter(rows[0]))), "x": length | {"stack": None}} | tooltip(rows)
    spec = mark("bar", encoding, color=colour, cornerRadiusEnd=2, height={"band": 0.8})
    return Chart(title, caption, rows, spec | {"width": width, "height": {"step": 19}})


def columns(title: str, caption: str, rows: list[Row], axis: str) -> Chart:
    """The `documents` of each row, over its first column."""
    encoding = {
        "x": label(next(iter(rows[0])), axis, axis={"labelOverlap": "parity", "labelSeparation": 6}),
        "y": number("documents", "documents", axis={"tickCount": 4, "tickMinStep": 1}),
    }
    return Chart(title, caption, rows, mark("bar", encoding | tooltip(rows)) | {"height": 190})


def network(title: str, caption: str, links: list[Row]) -> Chart:
    """Links have `first`, `second`, `first_sentences`, `second_sentences` and `jaccard`.

    In plain Vega, since Vega-Lite has no force layout.
    """
    sizes = {link[side]: link[f"{side}_sentences"] for link in links for side in ("first", "second")}
    place = {word: index for index, word in enumerate(sizes)}
    clusters = _clusters(links)
    nodes = [
        {"word": word, "place": place[word], "sentences": size, "cluster": clusters[word]}
        for word, size in sizes.items()
    ]
    edges = [
        {"source": place[link["first"]], "target": place[link["second"]], "jaccard": link["jaccard"]}
        for link in links
    ]
    shrink = min(1.0, max(0.45, (len(nodes) / 60) ** 0.5))
    width, height = _WIDTH * shrink, _HEIGHT * shrink
    forces = [
        {"force": "link", "links": "edges", "distance": 48},
        {"force": "nbody", "strength": -190},
        {"force": "collide", "radius": 30},
        {"force": "x", "x": "centre", "strength": 0.07},
        {"force": "y", "y": "centre", "strength": 0.17},
    ]
    layout = [
        {"type": "formula", "expr": "0", "as": "centre"},
        # A cluster starts together, at its own point of a spiral, or it would end up tangled with others.
        *(
            {"type": "formula", "as": axis, "expr": _START.format(turn=turn)}
            for axis, turn in (("x", "cos"), ("y", "sin"))
        ),
        {"type": "force", "static": True, "iterations": 300, "forces": forces},
    ]
    at = _position("")
    circles = at | {
        "size": {"scale": "size", "field": "sentences"},
        "fill": {"scale": "colour", "field": "cluster"},
        "tooltip": {"signal": "{word: datum.word, sentences: datum.sentences}"},
    }
    lines = (
        _position("source.")
        | _position("target.", "2")
        | {"strokeWidth": {"scale": "weight", "field": "jaccard"}}
    )
    tints = [_tint(colour) for colour in COLOURS if colour != INK]
    spec = {
        "$schema": "https://vega.github.io/schema/vega/v6.json",
        "width": width,
        "height": height,
        "data": [{"name": "edges", "values": edges}, {"name": "nodes", "values": nodes, "transform": layout}],
        "scales": [
            _scale("x", "nodes", "x", [_MARGIN, width - _MARGIN]),
            _scale("y", "nodes", "y", [_MARGIN, height - _MARGIN]),
            _scale("size", "nodes", "sentences", [1000, 3400]),
            _scale("weight", "edges", "jaccard", [1, 5]),
            {"name": "colour", "type": "ordinal", "range": tints},
        ],
        "marks": [
            _marks("rule", "edges", lines, stroke="#b8c1ca"),
            _marks("symbol", "nodes", circles, stroke="white"),
            _marks("text", "nodes", at | {"text": {"field": "word"}}, **_CENTRED, font=PAGE_FONT)
            | {"interactive": False},
        ],
    }
    return Chart(title, caption, links, spec)


_CENTRED = {"align": "center", "baseline": "middle", "fontSize": 13, "fill": INK, "limit": 120}


def _clusters(links: list[Row], largest: int = 9) -> dict[str, int]:
    """Joins words along the strongest links first, for as long as a cluster stays small."""
    members = {link[side]: [link[side]] for link in links for side in ("first", "second")}
    for link in links:
        one, other = members[link["first"]], members[link["second"]]
        if one is not other and (len(one) + len(other) <= largest or min(len(one), len(other)) == 1):
            one += other
            members.update(dict.fromkeys(other, one))
    leaders = list(dict.fromkeys(cluster[0] for cluster in members.values()))
    return {word: leaders.index(cluster[0]) for word, cluster in members.items()}


def _tint(colour: str) -> str:
    return "#" + "".join(
        f"{round(255 - (255 - channel) * 0.36):02x}" for channel in bytes.fromhex(colour[1:])
    )


def _position(node: str, suffix: str = "") -> Spec:
    return {axis + suffix: {"scale": axis, "field": node + axis} for axis in "xy"}


def _scale(name: str, data: str, field: str, extent: list[float]) -> Spec:
    return {"name": name, "domain": {"data": data, "field": field}, "range": extent, "zero": False}


def _marks(kind: str, data: str, encoding: Spec, **style: object) -> Spec:
    constants = {name: {"value": value} for name, value in style.items()}
    return {"type": kind, "from": {"data": data}, "encode": {"update": encoding | constants}}
