"""One spelling for text that differs only in width, composition or invisible characters."""

import re
import unicodedata
from collections.abc import Sequence

# Format characters, variation selectors and fillers: dropped, so that they cannot split a word.
INVISIBLE = (
    "\u00ad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u202a-\u202e\u2060-\u206f\u3164"
    "\ufe00-\ufe0f\ufeff\uffa0\ufff9-\ufffb\U000e0000-\U000e0fff"
)
LINE_BREAKS = "\n\r\v\f\x85\u2028\u2029"
# Controls separate words as spaces do. MeCab would stop at NUL, and its output is cut at tabs.
_ODD_SPACES = "\x00-\t\x0e-\x1f\x7f-\x84\x86-\xa0\u1680\u2000-\u200a\u202f\u205f\u3000"
SPACES = " " + _ODD_SPACES

# NFKC only for the width variants: on the rest it would turn … into three full stops and 10² into 102.
_FOLDED = {
    chr(code): unicodedata.normalize("NFKC", chr(code))
    for code in (*range(0xFF01, 0xFFA0), *range(0xFFE0, 0xFFEF))
}
# CP932 and EUC-JP decode the same typed character to different code points.
_FOLDED |= {"〜": "~", "−": "-", "∥": "‖", "—": "―", "￣": "¯", "‾": "¯"}

_BLANK = re.compile(f"[{SPACES}{LINE_BREAKS}]")
# One scan finds everything to change; `re` skips ahead fastest to a lone character class.
_IRREGULAR = re.compile(f"[{''.join(_FOLDED)}{INVISIBLE}{_ODD_SPACES}{LINE_BREAKS}]")
_SEPARATOR = "\uffff"  # not a character, so text hardly ever has it
_SPACE_RUN = re.compile("  +")
# Input methods type a voicing mark on its own; it belongs to the kana before it.
_LOOSE_MARK = re.compile("[うか-とは-ほゝウカ-トハ-ホヽ][゛゜]")


def normalize(text: str) -> str:
    """Fold width, compose accents, drop invisible characters and reduce white space to single spaces."""
    # The commonest changes first: a string method costs a tenth of a call from the pattern.
    text = _IRREGULAR.sub(_regular_match, text.replace("\n", " ").replace("（", "(").replace("）", ")"))
    if "  " in text:
        text = _SPACE_RUN.sub(" ", text)
    if "゛" in text or "゜" in text:
        text = _LOOSE_MARK.sub(_attach_mark, text)
    return unicodedata.normalize("NFC", text).strip(" ")


def normalize_all(texts: Sequence[str]) -> list[str]:
    """As `normalize` on each, twice as fast, but a space may remain at either end."""
    joined = normalize(_SEPARATOR.join(texts)).split(_SEPARATOR)
    return joined if len(joined) == len(texts) else list(map(normalize, texts))


def _regular_match(match: re.Match[str]) -> str:
    character = match[0]
    return _FOLDED.get(character) or (" " if _BLANK.match(character) else "")


def _attach_mark(match: re.Match[str]) -> str:
    kana, mark = match[0][0], match[0][1]
    composed = unicodedata.normalize("NFC", kana + ("\u3099" if mark == "゛" else "\u309a"))
    return composed if len(composed) == 1 else match[0]
