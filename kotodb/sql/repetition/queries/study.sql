-- For each class, the spread over its words of P(k+1|k) and of both decay factors, and where P(3|2) lies.
with studied as materialized (
    select * from _study_words
),

measures as (
    select word_class, 'P(' || (k + 1) || '|' || k || ')' as measure, k, p_repeat as value from studied
    union all
    select word_class, 'decay2', null, decay2 from studied where k = 1
    union all
    select word_class, 'decay3', null, decay3 from studied where k = 1
),

shares as (
    select
        word_class,
        avg(cast(p_repeat between least(decay2, decay3) and greatest(decay2, decay3) as integer))
            as share_between_decays,
        avg(cast(p_repeat < decay3 as integer)) as share_below_decay3
    from studied
    where k = 2
    group by word_class
)

select
    word_class,
    count(*) as words,
    measure,
    k,
    avg(value order by value) as mean,
    quantile_cont(value, 0.25) as q1,
    quantile_cont(value, 0.5) as median,
    quantile_cont(value, 0.75) as q3,
    share_between_decays,
    share_below_decay3
from measures
inner join shares using (word_class)
group by all
order by word_class, k nulls last, measure
