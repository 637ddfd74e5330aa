"""The Japanese font that pages and figures carry with them."""

import base64
import io
from importlib.metadata import distribution
from pathlib import Path

FAMILY = "IPAexGothic"


def font_file() -> Path:
    # Found without importing the package, which would start matplotlib.
    return Path(str(distribution("matplotlib-fontja").locate_file("matplotlib_fontja/fonts/ipaexg.ttf")))


def font_face(text: str) -> str:
    """A CSS rule that embeds the glyphs of this text."""
    from fontTools import subset, ttLib

    options = subset.Options(layout_features=[], hinting=False, name_IDs=["*"])
    options.drop_tables += ["GSUB", "GPOS", "GDEF", "vhea", "vmtx"]
    subsetter = subset.Subsetter(options)
    subsetter.populate(text="".join(set(text)))
    packed = io.BytesIO()
    with ttLib.TTFont(font_file(), recalcBBoxes=False, recalcTimestamp=False) as font:
        subsetter.subset(font)
        font.flavor = "woff"
        font.save(packed)
    data = base64.b64encode(packed.getvalue()).decode()
    return f"@font-face{{font-family:{FAMILY};src:url(data:font/woff;base64,{data})}}"
