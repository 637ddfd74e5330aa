import re
import shutil
from pathlib import Path

import pytest
from conftest import run, run_json

PAGE = (Path(__file__).parents[1] / "docs" / "cookbook.md").read_text(encoding="utf-8")
RECIPES = dict(re.findall(r"^### (.+?)\n.*?```sql\n(.*?)```", PAGE, re.DOTALL | re.MULTILINE))


@pytest.fixture(scope="module")
def scored_sample(sample_path, tmp_path_factory):
    path = shutil.copy(sample_path, tmp_path_factory.mktemp("cookbook"))
    for command in re.findall(r"`kotodb (connect \w+) DB`", PAGE):
        assert run(*command.split(), path).exit_code == 0
    return path


def test_every_query_is_a_recipe():
    assert len(RECIPES) == PAGE.count("```sql") == 15


@pytest.mark.parametrize("question", RECIPES)
def test_recipe_answers_on_the_sample(scored_sample, question):
    rows = run_json("sql", scored_sample, RECIPES[question])
    assert rows and None not in rows[0].values()
