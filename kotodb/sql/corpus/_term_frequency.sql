-- Occurrences of each word in each document.
--
-- @stored by document
select _tokens.doc, _forms.word_id, cast(count(*) as integer) as tf
from _tokens
inner join _forms on _forms.form_id = _tokens.form_id
group by _tokens.doc, _forms.word_id
