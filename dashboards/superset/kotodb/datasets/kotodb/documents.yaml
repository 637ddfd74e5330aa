table_name: documents
columns:
- {column_name: doc_id, type: VARCHAR, groupby: true, filterable: true}
- {column_name: title, type: VARCHAR, groupby: true, filterable: true}
metrics:
- {metric_name: documents, expression: count(*)}
uuid: b8fd85fd-b637-58d0-af1e-f60ccd459e67
database_uuid: f1e03a9a-140a-5b06-8ef5-2339a192fefd
version: 1.0.0
