-- The sentences of the documents in _sampled, in order.
select number, fold, paragraph, regexp_matches(right(text, 8), '[。｡．.！？!?」][\s　]*$') as is_prose
from _sentences
inner join _sampled using (doc)
where sentence <= sentences
order by number, sentence
