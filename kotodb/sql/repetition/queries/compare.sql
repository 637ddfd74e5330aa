-- Each model on held-out documents, by word class and by df(2) in the fitted half.
--
-- The caller fits the models to one half, and supplies _halves, the counts of both.
with held_out as (
    select word_id, k, ddf from _halves where is_held_out
),

grouped as materialized (
    select
        word_id,
        word_class,
        unnest(case when df2 < 5 then ['1-4'] when df2 < 30 then ['5-29', '5+'] else ['30+', '5+'] end) as band
    from _word_counts
    inner join _word_classes using (word_id)
    where df2 > 0 and word_class <> 'symbol'
),

-- ln P(tf = k | tf >= 2). Logarithms, because a long chain's product underflows.
surprise as (
    select
        word_id,
        k,
        ln_poisson - ln(1 - exp(-poisson_rate) * (1 + poisson_rate)) as poisson,
        sum(ln(katz2)) over so_far + ln(1 / katz2 - 1) as katz2,
        sum(ln(katz3)) over so_far + ln(1 / katz3 - 1) as katz3,
        sum(ln(xu)) over so_far + ln(1 / xu - 1) as xu,
        sum(ln(pooled)) over so_far + ln(1 / pooled - 1) as pooled
    from _repeat_chances
    where k >= 2
    window so_far as (partition by word_id order by k rows unbounded preceding)
),

-- In billionths of a bit, since sums of integers do not depend on their order.
costs as (
    select
        word_id,
        k,
        ddf,
        list_transform([poisson, katz2, katz3, xu, pooled], lambda nats: cast(-nats / ln(2) * 1e9 as bigint)) as cost
    from surprise
    inner join held_out using (word_id, k)
),

savings as materialized (
    select
        word_class,
        band,
        word_id,
        k,
        ddf,
        unnest(range(1, len(cost) + 1)) as model,
        unnest(cost) as bits,
        cost[list_position($models, $baseline)] - unnest(cost) as saved
    from costs
    inner join grouped using (word_id)
),

units as (
    select word_class, band, model, 'word' as unit, sum(ddf) as n, sum(ddf * saved) as saved
    from savings
    group by word_class, band, model, word_id
    union all
    select word_class, band, model, 'document' as unit, count(*) as n, sum(saved) as saved
    from (select * from _term_frequency where tf >= 2 and doc in (select doc from _held_out_documents)) as seen
    inner join savings on savings.word_id = seen.word_id and savings.k = seen.tf
    group by word_class, band, model, doc
),

means as (
    select
        word_class,
        band,
        model,
        count(distinct word_id) as words,
        cast(sum(ddf) as bigint) as cases,
        sum(ddf * bits) / sum(ddf) / 1e9 as bits,
        sum(ddf * saved) / sum(ddf) / 1e9 as bits_saved
    from savings
    group by word_class, band, model
),

-- Cases that share a word or a document are not independent: each kind of cluster adds its variance.
variances as (
    select
        word_class,
        band,
        model,
        sum(cast(power(saved / 1e9 - n * bits_saved, 2) as decimal(38, 12))) / power(cases, 2)
            * count(*) / nullif(count(*) - 1, 0) as variance
    from units
    inner join means using (word_class, band, model)
    group by word_class, band, model, unit, cases
),

margins as (
    select word_class, band, model, case when count(variance) = 2 then 1.96 * sqrt(sum(variance)) end as margin
    from variances
    group by word_class, band, model
),

predicted as (
    select word_id, least(k, 10) as k, [sum(poisson), sum(katz2), sum(katz3), sum(xu), sum(pooled)] as probabilities
    from _count_probabilities
    where k >= 1
    group by all
),

misses as (
    select
        word_class,
        band,
        coalesce(observed, 0) as observed,
        unnest(range(1, len(probabilities) + 1)) as model,
        unnest(probabilities) * (select count(*) from _held_out_documents) as expected
    from predicted
    left join (select word_id, least(k, 10) as k, sum(ddf) as observed from held_out group by all)
        using (word_id, k)
    inner join grouped using (word_id)
),

errors as (
    select word_class, band, model, sum(cast(abs(expected - observed) * 1e9 as bigint)) / sum(observed) / 1e9
        as ddf_error
    from misses
    group by word_class, band, model
)

select
    word_class,
    band,
    words,
    cases,
    list_extract($models, means.model) as model,
    bits,
    bits_saved,
    bits_saved - margin as saved_low,
    bits_saved + margin as saved_high,
    ddf_error
from means
inner join margins using (word_class, band, model)
inner join errors using (word_class, band, model)
order by word_class, list_position(['1-4', '5-29', '30+', '5+'], band), means.model
