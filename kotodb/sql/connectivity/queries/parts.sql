-- Splits the documents. Tuning and test each take a tenth of those that have adjacent sentences, or fewer
-- once that is plenty. A document without any can only be counted.
with sizes as (
    select doc, place, count(*) filter (has_next) as pairs, count(distinct paragraph) as paragraphs
    from connect_units
    group by doc, place
),

eligible as (
    select
        doc,
        row_number() over (order by place) as turn,
        greatest(2, count(*) over () // 10) as tenth,
        greatest(500, ceil($pairs / avg(pairs) over ())) as plenty
    from sizes
    where pairs > 0 and (paragraphs > 1 or $negatives <> 'same-document')
)

select
    doc,
    case
        when turn <= least(tenth, plenty) then 'test'
        when turn <= least(tenth, plenty) + least(tenth, 2 * plenty) then 'tuning'
        else 'counting'
    end as part
from sizes
left join eligible using (doc)
