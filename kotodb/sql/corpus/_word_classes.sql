-- Each word that occurs, with its class. A noun is a numeral when most of its occurrences are:
-- 京 is sometimes a number, and 千 sometimes a name.
with occurrences as (
    select
        _forms.word_id,
        sum(_form_frequency.n) as cf,
        sum(case when _forms.subpos = '数詞' then _form_frequency.n else 0 end) as as_numeral
    from _form_frequency
    inner join _forms on _forms.form_id = _form_frequency.form_id
    group by _forms.word_id
)

select
    _words.word_id,
    _words.word,
    _words.pos,
    case
        when _words.pos = '名詞' and occurrences.as_numeral * 2 <= occurrences.cf then 'content'
        when _words.pos in ('助詞', '助動詞', '接続詞', '代名詞', '連体詞') then 'function'
        when _words.pos in ('補助記号', '記号', '空白') then 'symbol'
        else 'other'
    end as word_class
from _words
inner join occurrences on occurrences.word_id = _words.word_id
