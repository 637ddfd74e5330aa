-- The tokens outside (), <> and 【】, and whether each holds a symbol that Suzuki's rules forbid.
-- Brackets pair up within a paragraph; one without a partner is an ordinary symbol.
with symbol_characters as (
    -- MeCab joins unknown symbols into one token, such as ")-".
    select form_id, unnest(characters) as mark, generate_subscripts(characters, 1) as place
    from (
        select form_id, string_split(surface, '') as characters
        from _forms
        inner join _words using (word_id)
        where pos in ('補助記号', '記号')
    )
),

marks as (
    select
        doc,
        paragraph,
        position,
        place,
        (strpos('()<>【】', mark) + 1) // 2 as bracket,
        case when contains('(<【', mark) then 1 when contains(')>】', mark) then -1 else 0 end as step
    from _tokens
    inner join symbol_characters using (form_id)
    where not contains('、。「」・', mark)
),

levels as (
    select
        *,
        sum(step) over (partition by doc, paragraph, bracket order by position, place)
        + (step = -1)::integer as level
    from marks
),

partners as (
    -- At one level, opening and closing brackets alternate.
    select
        *,
        case when step = 1 then lead(position) over alike end as closed_at,
        case when step = -1 then lag(position) over alike end as opened_at
    from levels
    window alike as (partition by doc, paragraph, bracket, level order by position, place)
),

depths as (
    select
        doc,
        position,
        opened_at,
        sum(case when coalesce(closed_at, opened_at) is null then 0 else step end)
            over (partition by doc order by position, place) as depth
    from partners
),

exposed as (
    select distinct doc, position
    from depths
    where depth = 0 and opened_at is null
),

enclosed as (
    select doc, unnest(generate_series(position, closed_at)) as position
    from partners
    where closed_at is not null
)

select _tokens.*, exposed.doc is not null as is_forbidden
from _tokens
left join exposed using (doc, position)
left join (select distinct doc, position from enclosed) as hidden using (doc, position)
where hidden.doc is null or exposed.doc is not null
