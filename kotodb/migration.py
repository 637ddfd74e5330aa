"""Brings the tables of an earlier format up to the current one, inside the caller's transaction."""

from kotodb import models
from kotodb.store import FORMAT_VERSION, Store


def migrate(store: Store) -> None:
    if store.setting("format_version") == "1":
        _split_positions(store)
        store.set_setting("format_version", FORMAT_VERSION)


def _split_positions(store: Store) -> None:
    """Format 1 stored each token's position as it is."""
    store.execute(
        f"""alter table _tokens rename to _tokens_of_format_1;
        {models.table_definitions()};
        insert into _tokens by name
        select * exclude (position), rowid % 1000000000 as serial, serial - position as serial_before
        from _tokens_of_format_1;
        drop table _tokens_of_format_1"""
    )
