-- How connected the corpus is, within paragraphs and across their ends.
select
    method,
    same_paragraph,
    count(*) as pairs,
    median(score) as median_score,
    avg(connected::integer) as share_connected
from connectivity
group by method, same_paragraph
order by same_paragraph desc
