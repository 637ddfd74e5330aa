-- Counts in documents, of those in `grouped`: x is being in the group, and y is having the word.
with sizes as materialized (
    select value, row_number() over (order by value) as number, count(*) as n_x
    from grouped
    group by value
),

members as (
    select doc, cast(number as integer) as number
    from grouped
    inner join sizes using (value)
    inner join _documents using (doc_id)
),

by_group as (
    select number, word_id, count(*) as n_xy
    from _term_frequency
    inner join members using (doc)
    group by number, word_id
)

select
    value,
    word_id,
    n_xy,
    n_x,
    cast(sum(n_xy) over (partition by word_id) as bigint) as n_y,
    (select count(*) from grouped) as n
from by_group
inner join sizes using (number)
