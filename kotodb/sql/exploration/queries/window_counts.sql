-- Counts in tokens: x is lying at most $left tokens before an occurrence or $right after one, in its
-- sentence, and y is being the word. A token counts once, and the occurrences' own tokens not at all.
with edges as (
    select
        doc,
        sentence,
        cast(unnest(range(greatest(first_position - $left, 0) >> 5, ((last_position + $right) >> 5) + 1)) as integer)
            as block,
        first_position,
        last_position + 1 as next_position
    from occurrences
),

-- A bit for each position, 32 to a block: a row for each would be millions for a particle.
masks as (
    select
        doc,
        sentence,
        block,
        bit_or(
            (1::bigint << least(next_position + $right - 32 * block, 32))
            - (1::bigint << greatest(first_position - $left - 32 * block, 0))
        ) as covered,
        bit_or(
            (1::bigint << least(greatest(next_position - 32 * block, 0), 32))
            - (1::bigint << least(greatest(first_position - 32 * block, 0), 32))
        ) as own
    from edges
    group by doc, sentence, block
),

nearby as materialized (
    select form_id, sum((own >> (position & 31)) & 1) as inside, count(*) - inside as around
    from _tokens
    inner join masks on masks.doc = _tokens.doc and masks.sentence = _tokens.sentence and block = position >> 5
    where (covered >> (position & 31)) & 1 = 1
    group by form_id
),

by_word as materialized (
    select word_id, sum(coalesce(around, 0)) as n_xy, sum(_form_frequency.n - coalesce(inside, 0)) as n_y
    from _form_frequency
    inner join _forms using (form_id)
    left join nearby using (form_id)
    group by word_id
)

select
    word_id,
    cast(n_xy as bigint) as n_xy,
    (select cast(sum(n_xy) as bigint) from by_word) as n_x,
    cast(n_y as bigint) as n_y,
    (select cast(sum(n_y) as bigint) from by_word) as n
from by_word
where n_xy > 0
