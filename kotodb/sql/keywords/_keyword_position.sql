-- How much an early first mention adds to a keyword's score.
select cast(3 as double) as bonus
