database_name: kotodb
sqlalchemy_uri: duckdb:////srv/kotodb/served.duckdb?access_mode=read_only&enable_external_access=false
cache_timeout: -1
expose_in_sqllab: true
allow_dml: false
extra: {}
uuid: f1e03a9a-140a-5b06-8ef5-2339a192fefd
version: 1.0.0
