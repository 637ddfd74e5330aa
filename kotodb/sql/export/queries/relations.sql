-- The tables and views in the main schema of $catalog, with their comments and those of their columns.
with relations as (
    select database_name, schema_name, table_name, comment from duckdb_tables()
    union all
    select database_name, schema_name, view_name, comment from duckdb_views()
)

select
    table_name,
    relations.comment,
    list((column_name, described.comment) order by column_index) filter (described.comment is not null)
from relations
left join duckdb_columns() as described using (database_name, schema_name, table_name)
where database_name = $catalog and schema_name = 'main'
group by all
order by table_name
