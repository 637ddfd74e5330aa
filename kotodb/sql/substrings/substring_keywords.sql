-- One row for each keyword that Takeda and Umemura's method finds without a dictionary, as last counted by
-- kotodb substrings; empty until then.
--
-- substring: The keyword, with character width folded.
-- cf: Occurrences of the string, also inside longer words.
-- df1: Documents with at least one occurrence.
-- df2: Documents with at least 2 occurrences.
-- adaptation: df2/df1, the chance that a document with the string has it again.
-- uses: Occurrences that the split made a piece of their own, standing free of its neighbours' script.
-- is_new_word: True if it is shaped like a noun and the dictionary lacks it: a candidate for
--   kotodb vocabulary --keep.
-- is_current: False when the corpus has changed since; run kotodb substrings again.
select
    substring, cf, df1, df2,
    cast(df2 as double) / df1 as adaptation,
    uses,
    is_new_word,
    (select is_current from builds where name = 'substrings') as is_current
from _substring_pieces
where df2 * 5 >= df1
    and df1 * 10 <= documents
    -- A string that is mostly inside other pieces is a fragment.
    and uses * 4 >= cf
    -- These adapt too: dates and amounts, scraps of hiragana, and a keyword with a particle (幕府の).
    and not regexp_matches(substring, '^[0-9]|[^A-Za-z0-9][0-9]|^[ぁ-ゖ]{2,3}$|^[ぁぃぅぇぉっゃゅょんー]')
    and not regexp_matches(substring, '^[のはがをにでとへも]|[^ぁ-ゖ][はがをにでとへも]|[^ぁ-ゖ][のや]$')
