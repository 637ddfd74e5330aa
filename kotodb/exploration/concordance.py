"""Key word in context."""

from kotodb import models
from kotodb.checks import one_of, require_positive
from kotodb.database import Database
from kotodb.phrases import find_phrase
from kotodb.result import Result, Section
from kotodb.text.normalize import INVISIBLE, LINE_BREAKS, SPACES

ORDERS = ("position", "left", "right", "keyword")

# As escapes, which RE2 reads and which `--sql` can print.
_BLANK = "".join(
    character if character == "-" else rf"\x{{{ord(character):x}}}"
    for character in SPACES + LINE_BREAKS + INVISIBLE
)
# What normalizing may join to the character before: accents, voicing marks, Hangul vowels and finals.
_MARKS = r"\p{M}゛゜ﾞﾟ\x{1160}-\x{11ff}"
PATTERNS = {"blank": f"[{_BLANK}]+", "uncounted": f"[{_BLANK}{_MARKS}]"}


def kwic(
    db: Database,
    word: str,
    *,
    pos: str | None = None,
    lemma: bool = False,
    exact: bool = False,
    width: int = 25,
    sort: str = "position",
    sample: int | None = None,
    seed: int = 0,
    top: int | None = None,
    terminal_width: int | None = None,
) -> Result:
    """Each occurrence of a word, lemma or phrase, with `width` characters on each side as written.

    `sample` picks that many at random, the same ones for the same `seed`; `top` keeps the first after
    sorting. `terminal_width` crops only the table for people.
    """
    sort = one_of(ORDERS, sort, "order")
    require_positive(width=width, sample=sample, top=top)
    phrase = find_phrase(db, word, pos=pos, lemma=lemma, exact=exact)
    total = phrase.count(db)
    sampled = min(total, sample or total)
    result = db.query(
        phrase.before("exploration/kwic"),
        **phrase.parameters,
        width=width,
        sort=sort,
        seed=seed if sample else None,
        hits=sample or (top if sort == "position" else None),
        top=top,
        **PATTERNS,
    )
    summary = f"{total:,} occurrence{'s' * (total > 1)}"
    if sampled < total:
        summary += f"; a random sample of {sampled:,} (--seed {seed})"
    if top and top < sampled:
        summary += f"; the first {top:,} are shown (--top)"
    lines = models.query_text("exploration/kwic_lines")
    layout = Section("", lines, {"columns": terminal_width or 1_000_000}, right_aligned=("left",))
    return result.shown_as(layout).noting(phrase.note, summary + ".")
