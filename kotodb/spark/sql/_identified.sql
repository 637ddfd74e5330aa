-- Every document read, numbered in the order of the input, with the id that `load` would give it.
select
    cast(docs_before + number as int) as doc,
    coalesce(id, concat_ws(':', label, cast(rows_before + `row` as string))) as doc_id,
    case when id is null then source end as source,
    digest,
    chunks_before + chunk as chunk,
    concat_ws(', line ', name, cast(lines_before + line as string)) as place,
    title,
    metadata
from _staged
inner join _origins using (part, origin)
