-- The sentences that the rules keep, numbered so that the one after `unit` is `unit + 1`.
with kept as (
    select doc, paragraph, sentence
    from connect_tokens
    group by doc, paragraph, sentence
    having not bool_or(is_forbidden)
)

select
    cast(row_number() over in_order - 1 as integer) as unit,
    doc,
    place,
    paragraph,
    sentence,
    coalesce(lead((doc, paragraph, sentence)) over in_order = (doc, paragraph, sentence + 1), false) as has_next
from kept
inner join connect_documents using (doc)
window in_order as (order by place, sentence)
