-- The sentences that the rules keep, or with $keep_all every one, numbered in reading order.
with kept as (
    select doc, paragraph, sentence
    from connect_tokens
    where not $keep_all
    group by doc, paragraph, sentence
    having not bool_or(is_forbidden)
    union all
    select doc, paragraph, sentence
    from _sentences
    where $keep_all
)

select
    cast(row_number() over in_order - 1 as integer) as unit,
    doc,
    place,
    paragraph,
    sentence,
    coalesce(lead((doc, paragraph, sentence)) over in_order = (doc, paragraph, sentence + 1), false)
        as has_next
from kept
inner join connect_documents using (doc)
where sentence <= sentences
window in_order as (order by place, sentence)
