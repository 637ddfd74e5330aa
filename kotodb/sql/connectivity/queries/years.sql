-- The forms that are probably years.
select form_id, cast(feature as integer) as year
from connect_form_features
where family = 'surface' and regexp_full_match(feature, '[5-9][0-9]{2}|1[0-9]{3}|20[0-9]{2}')
