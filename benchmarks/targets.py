"""The ratios that kotodb aims at, from one run's figures."""

from benchmarks.measure import Measurement

LOAD = ["CLI: load"]
DDF = [*LOAD, "CLI: sql (every df(k))"]
RATIOS = [
    ("Text to every df(k) / MeCab alone", "≤ 1.5", DDF, ["Peer: mecab"]),
    ("Tuned script / `load`", "> 1", ["Peer: tuned"], LOAD),
    ("quanteda / text to every df(k)", "≥ 2", ["Peer: quanteda"], DDF),
    ("Usual script / text to every df(k)", "≥ 7", ["Peer: usual"], DDF),
    ("Tuned script / `katz word`", "≥ 25", ["Peer: tuned"], ["CLI: katz word"]),
    ("Tuned script / `katz study --where`", "≥ 10", ["Peer: tuned"], ["CLI: katz study --where"]),
    ("The same with `--max-paragraphs`", "≥ 10", ["Peer: tuned"], ["CLI: katz study --max-paragraphs"]),
    ("SciPy script / text to every pair", "≥ 2", ["Peer: pairs"], [*LOAD, "CLI: sql (every pair)"]),
    ("Adding 1% / `load`", "≤ 0.15", ["CLI: load (add 1% of full)"], LOAD),
    ("`connect train --paper-only` / `load`", "≤ 2", ["CLI: connect train --paper-only"], LOAD),
    ("`connect train` / `load`", "≤ 6", ["CLI: connect train"], LOAD),
    ("`substrings` / `load`", "≤ 4", ["CLI: substrings (all)"], LOAD),
    ("`report` / `load`", "≤ 1", ["CLI: report"], LOAD),
]


def targets(
    figures: dict[str, dict[str, Measurement]], sizes: dict[str, dict[str, float]]
) -> list[list[object]]:
    def ratio(above: list[str], below: list[str], size: str, size_below: str | None = None) -> float | None:
        sides = [
            [figures.get(name, {}).get(each) for name in names]
            for names, each in ((above, size), (below, size_below or size))
        ]
        if not all(found and not found.error for side in sides for found in side):
            return None
        top, bottom = (sum(found.seconds for found in side if found) for side in sides)
        return top / bottom

    def shown(value: float | None) -> str:
        return "" if value is None else f"{value:.2f}"

    rows: list[list[object]] = [
        [name, aim, *(shown(ratio(above, below, size)) for size in sizes)]
        for name, aim, above, below in RATIOS
    ]
    rows.append(["File / text", "≤ 2", *(shown(each["file"] / each["text"]) for each in sizes.values())])
    growth = {name: ratio([name], [name], "tenfold", "full") for name in figures if name.startswith("CLI")}
    if worst := max(((value, name) for name, value in growth.items() if value), default=None):
        cells = (shown(worst[0]) if size == "tenfold" else "" for size in sizes)
        rows.append([f"Tenfold / full, at worst ({worst[1]})", "≤ 12", *cells])
    return rows
