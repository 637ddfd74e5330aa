-- Counts in tokens: x is lying at most $left tokens before an occurrence or $right after one, in its
-- sentence, and y is being the word. A token counts once, and the occurrences' own tokens not at all.
with places as (
    select doc, sentence, position, bool_or(position between first_position and last_position) as is_node
    from (select *, unnest(range(first_position - $left, last_position + $right + 1)) as position from occurrences)
    group by doc, sentence, position
),

nearby as materialized (
    select form_id, count(*) filter (not is_node) as around, count(*) filter (is_node) as inside
    from _tokens
    inner join places
        on places.doc = _tokens.doc
        and places.sentence = _tokens.sentence
        and cast(places.position as integer) = _tokens.position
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
