-- One row for each class of strings that occur in exactly the same places, as last counted by kotodb
-- substrings; empty until then. A string s is in the row where starts_with(substring, s) and
-- length(s) >= min_length, unless it is rarer than --min-cf or longer than --max-length.
--
-- substring: The longest string of the class, with character width folded.
-- cf: Occurrences, overlapping ones included. None crosses a paragraph.
-- df1: Documents with at least one occurrence.
-- df2: Documents with at least 2 occurrences.
-- df3: Documents with at least 3 occurrences.
-- df4: Documents with at least 4 occurrences.
-- df5: Documents with at least 5 occurrences.
-- df6: Documents with at least 6 occurrences.
-- df7: Documents with at least 7 occurrences.
-- df8: Documents with at least 8 occurrences.
-- df9: Documents with at least 9 occurrences.
-- adaptation: df2/df1, the chance that a document with the string has it again.
-- min_length: The prefixes of substring with at least this many characters have the same counts.
-- is_current: False when the corpus has changed since; run kotodb substrings again.
select
    substring, cf, df1, df2, df3, df4, df5, df6, df7, df8, df9,
    cast(df2 as double) / df1 as adaptation,
    min_length,
    (select is_current from builds where name = 'substrings') as is_current
from _substring_classes
