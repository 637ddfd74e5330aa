-- A histogram of `scores` for each kind of pair. The lowest and highest 1% fall into the outer bins, and
-- positive scores of a wide range get bins of equal ratio.
with spread as (
    select min(score) > 0 and max(score) > 10 as is_logarithmic from scores
),

scaled as (
    select is_connected, case when is_logarithmic then ln(score) else score end as value
    from scores
    cross join spread
    where isfinite(score)
),

extent as (
    select
        quantile_cont(value, 0.01) as lowest,
        coalesce(nullif(quantile_cont(value, 0.99) - lowest, 0), 1) / $bins as step
    from scaled
),

bins as (
    select
        is_connected,
        lowest + step * least(greatest(floor((value - lowest) / step), 0), $bins - 1) as start,
        step,
        count(*) as pairs
    from scaled
    cross join extent
    group by all
)

select
    case when is_connected then 'connected' else 'unconnected' end as kind,
    case when is_logarithmic then exp(start) else start end as low,
    case when is_logarithmic then exp(start + step) else start + step end as high,
    pairs,
    is_logarithmic
from bins
cross join spread
order by kind, low
