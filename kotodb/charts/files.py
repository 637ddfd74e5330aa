"""Charts as one figure in a PNG, SVG or PDF file."""

import math
from collections.abc import Sequence
from pathlib import Path

from kotodb.charts.chart import CONFIG, Chart, Spec
from kotodb.charts.font import FAMILY, font_face, font_file
from kotodb.errors import KotodbError
from kotodb.output.files import replacing
from kotodb.output.table import printable

_SUFFIXES = (".png", ".svg", ".pdf")
_DOTS_PER_INCH = 300


def figure_kind(path: str | Path) -> str:
    suffix = Path(path).suffix.lower()
    if suffix not in _SUFFIXES:
        raise KotodbError(f"cannot draw into {path}: the name must end in one of {', '.join(_SUFFIXES)}")
    return suffix


def save_figure(charts: Sequence[Chart], path: str | Path, corpus: Path, columns: int | None = None) -> None:
    """Lays the charts out in a grid, as square as can be unless `columns` is given."""
    import vl_convert

    kind = figure_kind(path)
    if not charts:
        raise KotodbError(f"there is nothing to draw, so {path} was not written")
    panels: list[Spec] = [chart.drawing() | {"title": printable(chart.title)} for chart in charts]
    for panel in panels:
        del panel["data"]["name"]  # or all panels would share the first one's rows
    figure = {
        "concat": panels,
        "columns": columns or math.ceil(math.sqrt(len(panels))),
        "spacing": 32,
        "padding": 12,
        "resolve": {"scale": dict.fromkeys(("color", "shape", "strokeDash"), "independent")},
        # Named first, as the renderer would take missing glyphs from any font of the system. It has no bold.
        "config": CONFIG | {"font": f"{FAMILY}, sans-serif", "title": CONFIG["title"] | {"fontWeight": 400}},
    }
    vl_convert.register_font_directory(str(font_file().parent))
    svg = vl_convert.vegalite_to_svg(figure, allowed_base_urls=[])
    with replacing(path, corpus) as draft:
        if kind == ".svg":
            draft.write_bytes(svg.replace(">", f"><style>{font_face(svg)}</style>", 1).encode())
        elif kind == ".pdf":
            draft.write_bytes(vl_convert.svg_to_pdf(svg))
        else:
            draft.write_bytes(vl_convert.svg_to_png(svg, ppi=_DOTS_PER_INCH, scale=0.6))
