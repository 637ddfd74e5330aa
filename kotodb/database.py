"""A corpus as the analyses see it: queries within a scope, and writes that leave nothing stale."""

import copy
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from kotodb import derived, models
from kotodb.errors import KotodbError
from kotodb.result import Result
from kotodb.scope import Scope
from kotodb.store import FORMAT_VERSION, Store

if TYPE_CHECKING:
    from kotodb.text.tokenizer import Tokenizer, Vocabulary

_QUERY_NAME = re.compile(r"[a-z_]+/\w+")


class Database:
    def __init__(
        self,
        path: str | Path,
        *,
        create: bool = False,
        jobs: int | None = None,
        memory: str | None = None,
        progress: bool = False,
        deferred: bool = False,
    ) -> None:
        self.store = Store(path, jobs, memory)
        self.scope = Scope()
        self.shows_progress = progress
        self.only_prints_sql = False
        self._deferred = deferred
        self._tokenizers: dict[str | None, Tokenizer] = {}
        try:
            if self.store.open_for_reading():
                if not derived.is_current(self.store):
                    with self.writing():
                        pass
            elif not create:
                self.require_corpus()
        except BaseException:
            self.close()
            raise

    def require_corpus(self) -> None:
        if not self.store.holds_corpus():
            name = self.store.name
            raise KotodbError(f"there is no corpus at {name}; create one with `kotodb load {name} FILE`")

    def require_editable(self) -> None:
        if self.store.setting("parquet_files"):
            raise KotodbError(
                f"{self.store.name} only reads the Parquet that `kotodb spark` wrote; run that again"
            )

    def subset(self, where: str | None = None, max_paragraphs: int | None = None) -> Self:
        """The same corpus, seen only in the documents that match and in their opening paragraphs."""
        if where is not None and self.scope.where is not None:
            where = f"({self.scope.where}\n) and ({where}\n)"
        limits = [limit for limit in (max_paragraphs, self.scope.max_paragraphs) if limit is not None]
        part = copy.copy(self)
        part.scope = Scope(self.scope.where if where is None else where, min(limits, default=None))
        if where is not None and not part.value("select count(*) from documents"):
            raise KotodbError(f"no document matches --where {where}")
        return part

    def whole(self) -> Self:
        """The corpus that this is a subset of."""
        whole = copy.copy(self)
        whole.scope = Scope()
        return whole

    def compile(self, sql: str, /, **parameters: Any) -> tuple[str, dict[str, Any]]:
        """SQL text, or the name of a query file such as `corpus/info`, restricted to the scope."""
        text = models.query_text(sql) if _QUERY_NAME.fullmatch(sql) else sql
        restricted, scope_parameters = self.scope.restrict(text)
        return restricted, parameters | scope_parameters

    def query(self, sql: str, /, **parameters: Any) -> Result:
        """Rows for the user. The command line defers fetching, to stream them or only print the SQL."""
        result = Result(self.store, *self.compile(sql, **parameters))
        if not self._deferred:
            result.to_arrow()
        return result

    def rows(self, sql: str, /, **parameters: Any) -> list[tuple[Any, ...]]:
        return self.store.rows(*self.compile(sql, **parameters))

    def value(self, sql: str, /, **parameters: Any) -> Any:
        return self.store.value(*self.compile(sql, **parameters))

    def arrow(self, sql: str, /, **parameters: Any) -> Any:
        return self.store.arrow(*self.compile(sql, **parameters))

    def materialize(self, name: str, sql: str, /, **parameters: Any) -> None:
        """Keeps a query's rows in a temporary table, which a read-only database allows."""
        text, parameters = self.compile(sql, **parameters)
        self.store.execute(f"create or replace temp table {name} as {text}", parameters)

    @contextmanager
    def writing(self, *, views_later: bool = False) -> Iterator[None]:
        """One transaction, which creates the database if need be. A nested one joins the outer.

        With `views_later` a new database starts with bare tables, and the caller installs the rest.
        """
        if self.store.in_transaction:
            derived.install(self.store)
            yield
            return
        if self.only_prints_sql:
            raise KotodbError("--sql prints a query and changes nothing, but this command's work is to write")
        # Before the file is locked, or a dashboard that holds it would seem to be the obstacle.
        if self.store.holds_corpus() and self.store.setting("published"):
            raise KotodbError(f"{self.store.name} is a published copy: change its corpus, and export again")
        try:
            with self.store.transaction():
                if not self.store.holds_corpus():
                    self._initialize()
                if not views_later:
                    derived.install(self.store)
                derived.follow_stop_words(self.store)
                yield
                derived.install(self.store)
                derived.follow_stop_words(self.store)
        finally:
            self._tokenizers.clear()

    def record_build(self, command: str) -> None:
        """Notes, within `writing`, that a command such as `connect train` has stored its result."""
        self.store.execute("delete from _builds where name = ?", [command])
        self.store.execute("insert into _builds values (?, ?)", [command, self.store.setting("revision")])

    def require_build(self, command: str) -> str | None:
        """Fails unless the command has been run. Returns a note if the corpus has changed since."""
        is_current = self.store.value("select is_current from builds where name = ?", [command])
        run = f"`kotodb {command}` on {self.store.name}"
        if is_current is None:
            raise KotodbError(f"nothing has been built for this yet: run {run} first")
        return None if is_current else f"The corpus has changed since {run}; run it again to catch up."

    def stale_notes(self) -> list[str]:
        """One for each build that the corpus has changed since."""
        stale = self.store.rows("select name from builds where not is_current order by name")
        return [note for (command,) in stale if (note := self.require_build(command))]

    def vocabulary_in_use(self) -> "Vocabulary":
        """What the stored text was tokenized with. Refuses a dictionary whose content has changed."""
        from kotodb.text.dictionary import Dictionary
        from kotodb.text.tokenizer import Vocabulary

        store = self.store
        dictionary = Dictionary(store.setting("dictionary_folder"), store.setting("user_dictionary"))
        self.require_dictionary(dictionary.identity())
        whole_words = store.value("select list(word) from _whole_words") or []
        return Vocabulary(dictionary, whole_words, dict(store.rows("select variant, word from _synonyms")))

    def require_dictionary(self, identity: str) -> None:
        if identity != (recorded := self.store.setting("dictionary")):
            raise KotodbError(
                f"{self.store.name} was tokenized with the dictionary {recorded}, not {identity}; to "
                "switch, redo its text with `kotodb vocabulary` and --dictionary or --user-dictionary"
            )

    @property
    def tokenizer(self) -> "Tokenizer":
        from kotodb.text.tokenizer import Tokenizer

        revision = self.store.setting("revision")
        if revision not in self._tokenizers:
            self._tokenizers[revision] = Tokenizer(self.vocabulary_in_use())
        return self._tokenizers[revision]

    def close(self) -> None:
        self.store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _initialize(self) -> None:
        from kotodb.text.dictionary import Dictionary
        from kotodb.text.stop_words import DEFAULT_STOP_WORDS

        self.store.execute(models.table_definitions())
        self.store.set_setting("format_version", FORMAT_VERSION)
        self.store.set_setting("dictionary", Dictionary().identity())
        self.store.set_setting("revision", 0)
        for table in ("stop_words", "_counted_stop_words"):
            self.store.execute(f"insert into {table} select unnest(?)", [sorted(DEFAULT_STOP_WORDS)])
