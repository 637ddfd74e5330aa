-- The statistics of the $typed strings, given that $ddf documents have the string $found exactly $k times.
with asked as (
    select unnest($typed) as substring, unnest($folded) as folded, generate_subscripts($typed, 1) as number
),

observed as (
    select
        unnest(cast($found as varchar[])) as folded,
        unnest(cast($k as bigint[])) as k,
        unnest(cast($ddf as bigint[])) as ddf
)

select
    substring,
    cast(coalesce(sum(k * ddf), 0) as bigint) as cf,
    cast(sum(if(k >= 1, ddf, 0)) as bigint) as df1,
    cast(sum(if(k >= 2, ddf, 0)) as bigint) as df2,
    cast(sum(if(k >= 3, ddf, 0)) as bigint) as df3,
    cast(sum(if(k >= 4, ddf, 0)) as bigint) as df4,
    cast(sum(if(k >= 5, ddf, 0)) as bigint) as df5,
    cast(sum(if(k >= 6, ddf, 0)) as bigint) as df6,
    cast(sum(if(k >= 7, ddf, 0)) as bigint) as df7,
    cast(sum(if(k >= 8, ddf, 0)) as bigint) as df8,
    cast(sum(if(k >= 9, ddf, 0)) as bigint) as df9,
    cast(df2 as double) / nullif(df1, 0) as adaptation
from asked
left join observed using (folded)
group by number, substring
order by number
