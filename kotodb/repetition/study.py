"""The experiment of Hattori, Yoshida and Umemura: does P(k+1|k) stay level, as Katz assumes?"""

from kotodb.database import Database
from kotodb.result import Result, Section

_CLASSES = ("content", "function")
_SPREAD = "select measure, mean, q1, median, q3 from result where word_class = $word_class"
_SHARES = """
select word_class as class, words, share_between_decays as "between decay2 and decay3",
    share_below_decay3 as "below decay3"
from result where k = 2"""
_CHANCES = ", ".join(f'max(p_repeat) filter (k = {k}) as "P({k + 1}|{k})"' for k in range(1, 9))
_CURVES = f"""
select word, pos, {_CHANCES}, decay2, decay3
from result where word_class = $word_class group by word, pos, cf, decay2, decay3
order by cf desc, word, pos"""


def katz_study(db: Database, *, by_word: bool = False) -> Result:
    """Mean and quartiles of P(k+1|k), k = 1 to 8, and of both decays, for content and function words.

    With `by_word`, the rows behind them: one for each selected word and k.
    """
    result = db.query("repetition/study_words" if by_word else "repetition/study")
    classes = {row["word_class"] for row in result}
    if not classes:
        return result.noting(
            "No word is repeated enough for the study: one must occur nine or more times in two documents, "
            "and exactly k times in some document for each k from 1 to 8. Use more or longer documents."
        )
    table = _CURVES if by_word else _SPREAD
    sections = [Section(f"{name.capitalize()} words", table, {"word_class": name}) for name in _CLASSES]
    result.shown_as(*sections, *([] if by_word else [Section("Share of words whose P(3|2) lies", _SHARES)]))
    missing = [name for name in _CLASSES if name not in classes]
    return result.noting(
        *(f"No {name} word is repeated enough to be selected." for name in missing),
        None
        if db.scope.max_paragraphs
        else "In long documents every word repeats by chance; the paper uses --max-paragraphs 4.",
    )
