-- The documents whose id an earlier one has.
select doc, doc_id, chunk, place, first_place, digest <> first_digest as differs
from (
    select
        *,
        first(doc) over same_id as first_doc,
        first(place) over same_id as first_place,
        first(digest) over same_id as first_digest
    from _identified
    window same_id as (partition by doc_id order by doc)
)
where doc > first_doc
