-- One pair's verdict, the reasons for it, and every word pair's PMI under the smoothing of $smoothed_as.
with bags as (
    select
        unit, word, word_id, coalesce(n1, 0) as n1, (coalesce(n1, 0) + s) / (words + distinct_words * s) as p
    from connect_unit_words
    left join _connect_word_counts using (word)
    cross join _connect_totals
    inner join _connect_methods on method = $smoothed_as
),

seen as (
    select *
    from _connect_pair_counts
    where first_id in (select word_id from bags) and second_id in (select word_id from bags)
),

word_pairs as (
    select
        earlier.word as first_word,
        later.word as second_word,
        earlier.n1 as first_n,
        later.n1 as second_n,
        coalesce(n2, 0) as n,
        ln((n + t) / (pairs + distinct_pairs * t) / earlier.p / later.p) as pmi
    from connect_pairs
    inner join bags as earlier on earlier.unit = first_unit
    inner join bags as later on later.unit = second_unit
    left join seen on first_id = earlier.word_id and second_id = later.word_id
    cross join _connect_totals
    inner join _connect_methods on method = $smoothed_as
)

select * from (
    select 'verdict' as kind, method, score, threshold, connected from connect_verdicts
    union all by name
    select kind, 'combined' as method, driver, log_odds, word as first_word, word as second_word
    from connect_reasons
    union all by name
    select 'word pair' as kind, $smoothed_as as method, * from word_pairs
)
order by kind <> 'verdict', kind, abs(log_odds) desc, pmi desc, driver, first_word, second_word
