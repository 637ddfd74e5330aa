-- The few counts of each word from which its parameters follow: df(k) and cdf(k) for small k.
with counts as (
    select
        word_id,
        cast(sum(k * ddf) as bigint) as cf,
        cast(sum(ddf) as bigint) as df1,
        cast(sum(case when k >= 2 then ddf else 0 end) as bigint) as df2,
        cast(sum(case when k >= 3 then ddf else 0 end) as bigint) as df3
    from _ddf
    group by word_id
)

select
    *,
    cf - df1 as cdf2,
    cf - df1 - df2 as cdf3,
    cf - df1 - df2 - df3 as cdf4,
    -- Words with like odds of a second occurrence share a curve in the pooled model.
    cast(least(greatest(round(2 * ln((df2 + 1e0) / (df1 - df2 + 4))), -6), 10) as integer) as pool
from counts
