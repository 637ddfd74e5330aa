-- Rows for _segments: the segments just found, placed among the stored sentences.
with places as (
    select doc, sentence, sum(length(text)) over (partition by doc order by sentence) - length(text) as start
    from _sentences
)

select
    found.number,
    found.segment,
    found.start,
    found."end",
    found.label,
    opening.sentence,
    closing.sentence,
    found.start - opening.start
from new_segments as found
asof join places as opening on opening.doc = found.number and opening.start <= found.start
asof join places as closing on closing.doc = found.number and closing.start < found."end"
order by found.number, found.segment
