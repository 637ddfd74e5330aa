-- Forms and words are numbered in sorted order, so the numbers do not depend on how the text was cut up.
select
    *,
    row_number() over (order by word, pos, surface, subpos, pos_detail, inflection, lemma) as form_id,
    dense_rank() over (order by word, pos) as word_id
from (select distinct * from _keyed_forms)
