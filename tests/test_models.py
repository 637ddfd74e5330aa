from pathlib import Path

import pytest

from kotodb import models

FOLDER = Path(models.__file__).parent / "sql"
FILES = [str(path.relative_to(FOLDER)) for path in sorted(FOLDER.rglob("*.sql")) if path.stem != "tables"]


def test_the_quick_reading_of_dependencies_agrees_with_sqlglot():
    texts = {name: models.Model.read(name, FOLDER / name).sql for name in FILES}
    quick = {name: models.dependencies(sql) for name, sql in texts.items()}
    assert quick == {name: models.parsed_dependencies(sql) for name, sql in texts.items()}


@pytest.mark.parametrize("query", ["from WORDS, katz", 'from "words" where exists (from katz)'])
def test_a_users_query_is_parsed(query):
    assert models.dependencies(query) == ("katz", "words")
