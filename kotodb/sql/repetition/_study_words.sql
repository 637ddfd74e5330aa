-- The content and function words that Hattori, Yoshida and Umemura select, with P(k+1|k) for k = 1 to 8.
with selected as (
    -- df(9) >= 2, and df(k+1) differs from df(k) at each of the eight steps.
    select word_id
    from _ddf
    group by word_id
    having sum(case when k >= 9 then ddf else 0 end) >= 2 and count(case when k <= 8 then 1 end) = 8
)

select
    _parameters.word,
    _parameters.pos,
    _word_classes.word_class,
    _parameters.cf,
    _parameters.df1 as df,
    _parameters.decay2,
    _parameters.decay3,
    document_frequency.k,
    document_frequency.p_repeat
from selected
inner join _parameters on _parameters.word_id = selected.word_id
inner join _word_classes on _word_classes.word_id = selected.word_id
inner join document_frequency
    on document_frequency.word = _parameters.word and document_frequency.pos = _parameters.pos
where document_frequency.k <= 8 and _word_classes.word_class in ('content', 'function')
