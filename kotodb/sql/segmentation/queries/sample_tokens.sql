-- The tokens of the documents in _sampled, in any order.
select number, sentence, position, form_id
from _tokens
inner join _sampled using (doc)
where position <= $each
