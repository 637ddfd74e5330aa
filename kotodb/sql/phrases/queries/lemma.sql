-- The lemma that someone who typed $text means: the commonest one of its base form $word, unless $text
-- is no word but is itself a lemma.
select _forms.lemma
from _forms
inner join _words on _words.word_id = _forms.word_id
inner join _form_frequency on _form_frequency.form_id = _forms.form_id
where _words.word = $word
group by _forms.lemma
order by _forms.lemma = $text and $word <> $text desc, sum(_form_frequency.n) desc, _forms.lemma
limit 1
