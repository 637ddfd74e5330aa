-- Up to $pairs adjacent pairs of one part, and as many unconnected ones, in a seeded order.
with members as (
    select
        unit,
        doc,
        paragraph,
        has_next,
        md5_number_lower(doc_id || ':' || sentence) as lot,
        md5_number_upper(doc_id || ':' || sentence) >> 1 as draw,
        row_number() over (order by unit) - 1 as seat
    from connect_units
    inner join connect_parts using (doc)
    inner join connect_documents using (doc)
    where part = $part
),

ranges as (
    -- The partner is drawn from a range of seats, less a gap: the sentence's own document or paragraph.
    select
        *,
        if($negatives = 'random', 0, min(seat) over own_document) as range_start,
        if($negatives = 'random', count(*) over (), count(*) over own_document) as range_size,
        if($negatives = 'random', min(seat) over own_document, min(seat) over own_paragraph) as gap_start,
        if($negatives = 'random', count(*) over own_document, count(*) over own_paragraph) as gap_size
    from members
    window own_document as (partition by doc), own_paragraph as (partition by doc, paragraph)
),

adjacent as (
    select
        *,
        range_start + cast(draw as bigint) % nullif(range_size - gap_size, 0) as drawn,
        row_number() over (order by unit) - 1 as turn,
        count(*) over () as turns
    from ranges
    where has_next
),

partnered as (
    -- Suzuki joins the first sentence of one pair to the second of the tenth pair on. He starts from
    -- every twentieth pair; starting from each gives as many unconnected pairs as connected ones.
    select
        adjacent.unit,
        if($negatives = 'paper', tenth_on.unit + 1, members.unit) as stranger,
        row_number() over (order by adjacent.lot, adjacent.unit) as number
    from adjacent
    inner join adjacent as tenth_on on tenth_on.turn = (adjacent.turn + 10) % adjacent.turns
    left join members
        on members.seat = adjacent.drawn + if(adjacent.drawn >= adjacent.gap_start, adjacent.gap_size, 0)
    where stranger <> adjacent.unit + 1 and stranger <> adjacent.unit
)

select
    2 * number - 1 - label::integer as pair,
    unit as first_unit,
    if(label, unit + 1, stranger) as second_unit,
    label
from partnered
cross join (values (true), (false)) as labels (label)
where number <= $pairs
