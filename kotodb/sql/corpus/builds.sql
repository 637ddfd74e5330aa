-- One row for each result that an explicit command has built and stored, such as a connectivity model.
--
-- name: The command that builds it.
-- is_current: False when documents or word lists have changed since; run the command again.
select _builds.name, _builds.revision = cast(_settings.value as bigint) as is_current
from _builds
inner join _settings on _settings.name = 'revision'
