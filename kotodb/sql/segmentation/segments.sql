-- One row for each topical segment of a stored document, found with word statistics that leave that
-- document out. Empty until kotodb segment DB --store is run; documents loaded since then have no rows.
--
-- segment: The segment's number in its document, from 1.
-- start: Characters of the document before the segment.
-- end: Characters of the document up to the segment's end.
-- label: Up to three characteristic words.
-- first_sentence_id: The sentence_id at which it starts.
-- last_sentence_id: The sentence_id at which it ends.
-- text: The segment with its white space: a document's segments joined are the document.
-- is_current: False when the corpus has changed since the segments were stored.
with members as (
    select doc, segment, unnest(generate_series(first_sentence, last_sentence)) as sentence
    from _segments
),

joined as (
    select members.doc, members.segment, string_agg(_sentences.text, '' order by _sentences.sentence) as text
    from members
    inner join _sentences on _sentences.doc = members.doc and _sentences.sentence = members.sentence
    group by members.doc, members.segment
)

select
    _documents.doc_id,
    _segments.segment,
    _segments.start_offset as start,
    _segments.end_offset as "end",
    _segments.label,
    _segments.first_sentence as first_sentence_id,
    _segments.last_sentence as last_sentence_id,
    substring(joined.text, _segments.skipped + 1, _segments.end_offset - _segments.start_offset) as text,
    builds.is_current
from _segments
inner join _documents on _documents.doc = _segments.doc
inner join joined on joined.doc = _segments.doc and joined.segment = _segments.segment
inner join builds on builds.name = 'segment --store'
