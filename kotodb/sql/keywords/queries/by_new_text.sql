-- The best $top keywords of each new text, in the order of the input. Ids may repeat there, so the texts
-- are scored under their numbers.
select _new_text_ids.doc_id, rank, keyword, score, tf
from keywords
inner join _new_text_ids on _new_text_ids.doc = keywords.doc_id
where rank <= $top
order by _new_text_ids.doc, rank
