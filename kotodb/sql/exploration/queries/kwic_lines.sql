-- A concordance cropped to $columns terminal cells, since a wrapped line would lose its alignment.
-- A character is taken to fill two cells unless it is ASCII.
with shown as (
    select
        regexp_replace(columns(['left', 'keyword', 'right']), '[\p{Cc}\p{Zl}\p{Zp}\x{202a}-\x{202e}\x{2066}-\x{2069}]', ' ', 'g'),
        case
            when strlen(doc_id) <= $columns // 4 then doc_id
            else '..' || right(doc_id, $columns // case when strlen(doc_id) = length(doc_id) then 4 else 8 end - 2)
        end as doc_id
    from result
),

room as (
    select greatest(
        ($columns - 6 - greatest(max(2 * length(keyword)), 7) - greatest(max(strlen(doc_id)), 6)) // 4, 2
    ) as characters
    from shown
)

select
    right("left", (from room)) as "left", keyword, left("right", (from room)) as "right", doc_id
from shown
