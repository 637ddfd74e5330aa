-- Suzuki's score of each of connect_pairs under each (method, s, t) of connect_settings. A pair has no
-- row if either sentence has no word.
--
-- PMI(a, b) = ln((n2 + t) / (N2 + V2 t)) + ln(1 / P(a)) + ln(1 / P(b)). So the sums over all word pairs
-- split into terms in s alone and in t alone, and only the word pairs that were seen need a visit.
-- Sums are ordered, or their last digits would depend on the threads.
with bags as materialized (
    select unit, word_id, coalesce(n1, 0) as n1
    from connect_unit_words
    left join _connect_word_counts using (word)
    where unit in (select first_unit from connect_pairs union select second_unit from connect_pairs)
),

word_weights as (
    select distinct s, words + distinct_words * s as word_total
    from connect_settings
    cross join _connect_totals
),

pair_weights as (
    select distinct t, pairs + distinct_pairs * t as pair_total
    from connect_settings
    cross join _connect_totals
),

sentence_terms as materialized (
    select
        unit,
        s,
        len(counts) as size,
        list_sum([word_total / (n1 + s) for n1 in counts]) as rarity,
        list_sum([ln(word_total / (n1 + s)) for n1 in counts]) as log_rarity
    from (select unit, list_sort(list(n1)) as counts from bags group by unit)
    cross join word_weights
),

word_pairs as materialized (
    select
        pair,
        earlier.word_id as first_id,
        later.word_id as second_id,
        earlier.n1 as first_n1,
        later.n1 as second_n1
    from connect_pairs
    inner join bags as earlier on earlier.unit = first_unit
    inner join bags as later on later.unit = second_unit
),

seen as materialized (
    select pair, list_sort(list({'n2': n2, 'first_n1': first_n1, 'second_n1': second_n1})) as counts
    from _connect_pair_counts
    inner join word_pairs using (first_id, second_id)
    group by pair
),

seen_by_s as (
    select
        pair,
        s,
        word_total * word_total
        * list_sum([c.n2 / (c.first_n1 + s) / (c.second_n1 + s) for c in counts]) as lift
    from seen
    cross join word_weights
),

seen_by_t as (
    select pair, t, list_sum([ln(1 + c.n2 / t) for c in counts]) as log_lift
    from seen
    cross join pair_weights
),

sums as (
    select
        connect_pairs.pair,
        earlier.s,
        pair_weights.t,
        earlier.size * later.size as size,
        coalesce(log_lift, 0) + earlier.size * later.size * ln(pair_weights.t / pair_total)
        + later.size * earlier.log_rarity + earlier.size * later.log_rarity as pmi,
        (coalesce(lift, 0) + pair_weights.t * earlier.rarity * later.rarity) / pair_total as exp_pmi
    from connect_pairs
    inner join sentence_terms as earlier on earlier.unit = first_unit
    inner join sentence_terms as later on later.unit = second_unit and later.s = earlier.s
    left join seen_by_s on seen_by_s.pair = connect_pairs.pair and seen_by_s.s = earlier.s
    cross join pair_weights
    left join seen_by_t on seen_by_t.pair = connect_pairs.pair and seen_by_t.t = pair_weights.t
)

select
    method,
    s,
    t,
    pair,
    case method when 'sum' then pmi when 'mean' then pmi / size when 'exp' then exp_pmi / size end as score
from sums
inner join connect_settings using (s, t)
