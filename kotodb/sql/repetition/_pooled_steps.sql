-- What the pooled model shares between words: for each pool, the chance of stopping at k >= 2 occurrences.
--
-- It is constant within a step, floor(2 log2 k): k = 2, 3, 4-5, 6-7, 8-11 and so on.
--
-- @stored whole
with pooled as materialized (
    select pool, df1 <= 10 as is_rare, k, cast(sum(ddf) as bigint) as ddf
    from _ddf
    inner join _word_counts on _word_counts.word_id = _ddf.word_id
    group by pool, df1 <= 10, k
),

steps as (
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
    from pooled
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

-- P(2|1) over the words of ten documents or fewer: what to expect of a word of which little is known.
rare as (
    select (coalesce(sum(case when k >= 2 then ddf end), 0) + 0.5e0) / (coalesce(sum(ddf), 0) + 10)
        as rare_gamma
    from pooled
    where is_rare
)

select pool, step, first_k, next_k, (stops + 5) / (at_risk + 5 / overall_chance) as stop_chance, rare_gamma
from overall
cross join rare
