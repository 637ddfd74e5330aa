-- One row for each word: a base form with its part of speech.
with totals as (
    select word_id, sum(k * ddf) as cf, sum(ddf) as df
    from _ddf
    group by word_id
)

select
    _word_classes.word,
    _word_classes.pos,
    _word_classes.word_class,
    cast(totals.cf as bigint) as cf,
    cast(totals.df as bigint) as df
from _word_classes
inner join totals on totals.word_id = _word_classes.word_id
