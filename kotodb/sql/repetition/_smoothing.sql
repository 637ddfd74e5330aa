-- What is added to each outcome of a ratio. The views add nothing; a held-out comparison replaces this.
select cast(0 as double) as prior
