-- The occurrences with up to $width characters on each side, as written, from the same paragraph.
--
-- Tokens hold normalized text. Normalizing turns one character into one, except for $uncounted (white space
-- and combining marks), so the others locate a token in its sentence.
with named_documents as (
    -- survey.csv:9 comes before survey.csv:10.
    select doc, doc_id, row_number() over (order by rtrim(doc_id, '0123456789'), length(doc_id), doc_id) as place
    from _documents
    where doc in (select doc from occurrences)
),

hits as materialized (
    select occurrences.*, doc_id, place
    from occurrences
    inner join named_documents using (doc)
    order by
        case when $seed is not null then md5_number(concat_ws(' ', $seed, doc_id, first_position)) end,
        place,
        first_position
    limit $hits
),

hit_tokens as materialized (
    select doc, sentence, position, form_id
    from _tokens
    semi join hits using (doc, sentence)
),

sizes as (
    select form_id, length(regexp_replace(surface, $uncounted, '', 'g')) as size
    from _forms
    where form_id in (select form_id from hit_tokens)
),

counted as materialized (
    select doc, position, size, cast(sum(size) over (partition by doc, sentence order by position) as bigint) as stop
    from hit_tokens
    inner join sizes using (form_id)
),

passages as materialized (
    select
        doc,
        sentence,
        text,
        concat(lag(text, 3) over around, lag(text, 2) over around, lag(text) over around) as earlier,
        concat(lead(text) over around, lead(text, 2) over around, lead(text, 3) over around) as later
    from _sentences
    semi join hits using (doc, paragraph)
    window around as (partition by doc, paragraph order by sentence)
),

-- One row for each uncounted character, with the number of counted ones before it.
gaps as (
    select doc, sentence, sum(length(run)) over (partition by doc, sentence order by number) as after_counted
    from (
        select doc, sentence, unnest(runs) as run, generate_subscripts(runs, 1) as number
        from (
            select doc, sentence, string_split_regex(text, $uncounted)[:-2] as runs
            from passages
            semi join hits using (doc, sentence)
        )
    )
),

spans as (
    select
        hits.*,
        opening.stop - opening.size + count(*) filter (after_counted <= opening.stop - opening.size) as start,
        closing.stop + count(*) filter (after_counted <= closing.stop) as stop
    from hits
    inner join counted as opening on opening.doc = hits.doc and opening.position = hits.first_position
    inner join counted as closing on closing.doc = hits.doc and closing.position = hits.last_position
    left join gaps on gaps.doc = hits.doc and gaps.sentence = hits.sentence
    group by
        hits.doc, hits.paragraph, hits.sentence, first_position, last_position, doc_id, place,
        opening.stop, opening.size, closing.stop
),

lines as (
    select
        doc_id,
        paragraph,
        sentence as sentence_id,
        first_position as position,
        right(regexp_replace(earlier || left(text, start), '^' || $blank, ''), $width) as "left",
        regexp_replace(text[start + 1:stop], $blank || '$', '') as keyword,
        left(regexp_replace(text[start + length(keyword) + 1:] || later, $blank || '$', ''), $width) as "right",
        place
    from spans
    inner join passages using (doc, sentence)
)

select * exclude (place)
from lines
order by
    case $sort when 'left' then reverse("left") when 'right' then "right" when 'keyword' then keyword end,
    place,
    position
limit $top
