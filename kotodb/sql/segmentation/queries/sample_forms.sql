-- Every form, with the fields that the tokenizer gives it.
select form_id, surface, word, pos, subpos, pos_detail, inflection, lemma
from _forms
inner join _words using (word_id)
