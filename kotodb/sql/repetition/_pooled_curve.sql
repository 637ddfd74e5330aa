-- The chance that a word stops at k >= 2 occurrences, shared by the words of a pool.
--
-- It is constant within a step, floor(2 log2 k): k = 2, 3, 4-5, 6-7, 8-11 and so on.
with steps as (
    select step, ceil(power(2, step / 2)) as first_k, ceil(power(2, (step + 1) / 2)) as next_k
    from (select unnest(generate_series(2, 61)) as step)
),

-- A document is at risk of stopping at every k that it reaches.
counted as (
    select
        pool,
        step,
        sum(case when k < next_k then ddf else 0 end) as stops,
        sum(ddf * (least(k + 1, next_k) - first_k)) as at_risk
    from _pooled_counts
    inner join steps on first_k <= k
    group by pool, step
),

every_cell as (
    select pools.pool, steps.*, coalesce(stops, 0) as stops, coalesce(at_risk, 0) as at_risk
    from (select unnest(generate_series(-6, 10)) as pool) as pools
    cross join steps
    left join counted on counted.pool = pools.pool and counted.step = steps.step
),

-- A thin cell leans on all pools together, and they on 1/k, so the chance is never 0 or 1.
overall as (
    select *, (sum(stops) over by_step + 1) / (sum(at_risk) over by_step + first_k) as overall_chance
    from every_cell
    window by_step as (partition by step)
),

chances as (
    select *, (stops + 5) / (at_risk + 5 / overall_chance) as stop_chance
    from overall
)

select
    pool,
    step,
    first_k,
    stop_chance,
    coalesce(sum(stop_chance * (next_k - first_k)) over (
        partition by pool order by step rows between unbounded preceding and 1 preceding
    ), 0) as earlier_chances,
    rare_gamma
from chances
cross join _rare_gamma
