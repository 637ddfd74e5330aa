-- One row for each row of pair_counts, with the pair's pointwise mutual information.
--
-- n: Pairs of adjacent sentences with first_word in the earlier and second_word in the later.
-- pmi: ln(P(first, second) / (P(first) P(second))), unsmoothed; each word's probability is taken from its
--   own side of the pairs.
with margins as (
    select _words.word, _pair_margins.as_first, _pair_margins.as_second
    from _pair_margins
    inner join _words on _words.word_id = _pair_margins.spelling_id
),

edited_stop_words as (
    select word
    from (
        select word, 1 as side from stop_words
        union
        select word, 2 as side from _counted_stop_words
    ) as both_lists
    group by word
    having count(*) = 1
),

total as (
    -- The margins are stored, and only kotodb can recount them.
    select
        case
            when exists (select 1 from edited_stop_words)
                then error('stop_words was edited outside kotodb: run `kotodb vocabulary DB` to recount')
            else cast(sum(as_first) as double)
        end as pairs
    from _pair_margins
)

select
    pair_counts.first_word,
    pair_counts.second_word,
    pair_counts.n,
    ln(pair_counts.n * total.pairs / nullif(cast(earlier.as_first as double) * later.as_second, 0)) as pmi
from pair_counts
inner join margins as earlier on earlier.word = pair_counts.first_word
inner join margins as later on later.word = pair_counts.second_word
cross join total
