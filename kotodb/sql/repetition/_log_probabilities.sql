-- The five models: ln P(tf = k), or with or_more ln P(tf >= k). NULL stands for a probability of 0.
--
-- Logarithms, because the probability of a large count underflows.
with curve as (
    select * from _pooled_curve
),

-- A word's pace is its stops over those that its pool's curve expects, drawn toward 1 by 30 stops.
paced as (
    select
        words.*,
        (any_value(df2) + 30) / (
            -- Decimals, so that the sum does not depend on its order.
            sum(cast(ddf * (earlier_stops + (k + 1 - first_k) * stop_chance) as decimal(18, 8))) + 30e0
        ) as pace
    from _parameters as words
    inner join _ddf on _ddf.word_id = words.word_id
    inner join curve on cell = 100 * pool + cast(floor(2 * log2(greatest(k, 2))) as integer)
    group by all
),

every_k as (
    select paced.*, unnest(wanted, max_depth := 2)
    from paced
    inner join _modelled_words on _modelled_words.word_id = paced.word_id
),

-- All models but Poisson's are chains: each has its P(k+1|k), and the logarithm of their product below k.
chains as (
    select
        every_k.*,
        (df2 + 4 * rare_gamma) / (df1 + 4) as pooled_gamma,
        k * ln(poisson_rate) - poisson_rate - lgamma(k + 1) as ln_poisson,
        case k when 0 then alpha else decay2 end as katz2_next,
        case k when 0 then alpha when 1 then gamma else decay3 end as katz3_next,
        case k
            when 0 then alpha
            when 1 then gamma
            else power(0.5, k - 2) * xu_head + (1 - power(0.5, k - 2)) * coalesce(xu_tail, 0)
        end as xu_next,
        case k when 0 then pooled_alpha when 1 then pooled_gamma else power(1 - stop_chance, pace) end
            as pooled_next,
        case k when 0 then 0 when 1 then ln(alpha) else ln(nullif(alpha * gamma, 0)) end as ln_opening,
        case when k < 2 then ln_opening else ln(alpha) + (k - 1) * ln(nullif(decay2, 0)) end as katz2_below,
        ln_opening + case when k > 2 then (k - 2) * ln(nullif(decay3, 0)) else 0 end as katz3_below,
        ln_opening + case
            when k <= 2 then 0
            when xu_head > 0 then list_sum(list_transform(
                range(least(k - 2, 64)), lambda i: ln(xu_tail + (xu_head - xu_tail) * power(0.5, i))
            ))
            -- Past 64 terms the head's weight has vanished.
            + case when k > 66 then (k - 66) * ln(nullif(xu_tail, 0)) else 0 end
        end as xu_below,
        case k
            when 0 then 0
            when 1 then ln(pooled_alpha)
            else ln(pooled_alpha * pooled_gamma) + pace * (ln_earlier + (k - first_k) * ln(1 - stop_chance))
        end as pooled_below
    from every_k
    inner join curve on cell = 100 * pool + cast(floor(2 * log2(greatest(k, 2))) as integer)
)

select
    word_id,
    word,
    pos,
    documents,
    df1,
    k,
    or_more,
    case
        when not or_more then ln_poisson
        -- One less the sum of the rest would be mostly rounding error, while this series converges fast.
        when poisson_rate * 20 < k then ln_poisson + ln(
            1 + poisson_rate / (k + 1) * (1 + poisson_rate / (k + 2) * (1 + poisson_rate / (k + 3)))
        )
        else ln(1 - list_sum(list_transform(
            range(k), lambda i: exp(i * ln(poisson_rate) - poisson_rate - lgamma(i + 1))
        )))
    end as poisson,
    katz2_below + case when or_more then 0 else ln(nullif(1 - katz2_next, 0)) end as katz2,
    katz3_below + case when or_more then 0 else ln(nullif(1 - katz3_next, 0)) end as katz3,
    xu_below + case when or_more then 0 else ln(nullif(1 - xu_next, 0)) end as xu,
    pooled_below + case when or_more then 0 else ln(1 - pooled_next) end as pooled
from chains
