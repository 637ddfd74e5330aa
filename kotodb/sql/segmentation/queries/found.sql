-- The segments that kotodb segment has just found. They are in a temporary table; for SQL of your own, run
-- it with --store and read the view segments.
select doc_id, segment, start, "end", label, text
from new_segments
order by case when $in_input_order then number end, doc_id, segment
