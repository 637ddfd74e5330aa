-- The models, for each word and k from 0. All but Poisson's are chains, given by P(k+1|k).
with paced as (
    -- The word's stops over those that its pool's curve expects, drawn toward 1 by 30 stops.
    select
        words.*,
        last_k,
        (any_value(df2) + 30) / (
            cast(sum(cast(
                ddf * (earlier_chances + (k + 1 - first_k) * stop_chance) as decimal(30, 9)
            )) as double) + 30
        ) as pace
    from _parameters as words
    inner join _modelled_words on _modelled_words.word_id = words.word_id
    inner join _ddf on _ddf.word_id = words.word_id
    inner join _pooled_curve as curve on curve.pool = words.pool and step = floor(2 * log2(greatest(k, 2)))
    group by all
),

every_k as (
    select *, unnest(generate_series(0, last_k)) as k
    from paced
)

-- A parameter is undefined only where the chain has already ended, so any number may stand in for it.
select
    word_id,
    word,
    pos,
    k,
    last_k,
    documents,
    df1,
    poisson_rate,
    k * ln(poisson_rate) - poisson_rate - lgamma(k + 1) as ln_poisson,
    case k when 0 then alpha else decay2 end as katz2,
    case k when 0 then alpha when 1 then gamma else coalesce(decay3, 0) end as katz3,
    case k
        when 0 then alpha
        when 1 then gamma
        else power(0.5, k - 2) * coalesce(xu_head, 0) + (1 - power(0.5, k - 2)) * coalesce(xu_tail, 0)
    end as xu,
    case k
        when 0 then pooled_alpha
        when 1 then (df2 + 4 * rare_gamma) / (df1 + 4)
        else power(1 - stop_chance, pace)
    end as pooled
from every_k
inner join _pooled_curve as curve on curve.pool = every_k.pool and step = floor(2 * log2(greatest(k, 2)))
