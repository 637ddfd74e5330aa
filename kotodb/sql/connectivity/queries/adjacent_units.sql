-- Every sentence with the next of its document.
select unit as pair, unit as first_unit, unit + 1 as second_unit
from connect_units
qualify lead(doc) over (order by unit) = doc
