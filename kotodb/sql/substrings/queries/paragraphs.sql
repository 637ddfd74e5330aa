-- The paragraphs, as written, that have a sentence matching $pattern; a document's come together.
with wanted as (
    select doc, paragraph
    from _sentences
    where regexp_matches(text, $pattern)
)

select doc, string_agg(text, '' order by sentence) as text
from _sentences
semi join wanted using (doc, paragraph)
group by doc, paragraph
order by doc, paragraph
