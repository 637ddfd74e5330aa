-- One row for each content word that a template, such as a footer or a form, seems to put into documents
-- a fixed number of times (after Fujiwara, Takase and Umemura).
--
-- k: The number of occurrences at which documents stop.
-- ddf: Documents with exactly k occurrences.
-- p_before: P(k|k-1), the chance of reaching k; at k = 1, the share of documents with the word.
-- p_repeat: P(k+1|k), the chance of going on, which in free text is the higher of the two.
-- pattern: "piles up" if k is above 1 and ddf(k) stands out from both neighbours; otherwise "falls".
-- z: The strength of the evidence in standard errors, at least 5.
-- doc_id: A document with the example.
-- example: The commonest sentence with the word, in the first 100 of those documents by the MD5 of their id.
with sampled as (
    select odd.*, _documents.doc, _documents.doc_id
    from _odd_counts as odd
    inner join _term_frequency on _term_frequency.word_id = odd.word_id and _term_frequency.tf = odd.k
    inner join _documents on _documents.doc = _term_frequency.doc
    qualify row_number() over (partition by word, pos order by md5(doc_id)) <= 100
),

quoted as (
    select
        sampled.*,
        _sentences.sentence,
        trim(_sentences.text, ' 　' || chr(9) || chr(10) || chr(13)) as example
    from sampled
    inner join _forms on _forms.word_id = sampled.word_id
    inner join _tokens on _tokens.doc = sampled.doc and _tokens.form_id = _forms.form_id
    inner join _sentences on _sentences.doc = _tokens.doc and _sentences.sentence = _tokens.sentence
)

select word, pos, k, ddf, p_before, p_repeat, pattern, z, min(doc_id) as doc_id, example
from quoted
group by word, pos, k, ddf, p_before, p_repeat, pattern, z, example
qualify row_number() over (
    partition by word, pos order by count(distinct doc_id) desc, count(*) desc, min(sentence), example
) = 1
