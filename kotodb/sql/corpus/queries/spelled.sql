-- The words spelled $text or, failing that, with it as an inflected form or a lemma; commonest first.
with candidates as (
    select
        _words.word,
        case when _words.word = $text then 1 when _forms.surface = $text then 2 else 3 end as closeness,
        _form_frequency.n
    from _forms
    inner join _words on _words.word_id = _forms.word_id
    inner join _form_frequency on _form_frequency.form_id = _forms.form_id
    where $text in (_words.word, _forms.surface, _forms.lemma)
)

select word, closeness
from candidates
group by word, closeness
order by closeness, sum(n) desc, word
