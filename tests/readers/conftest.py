import pytest

from kotodb.errors import KotodbError
from kotodb.loader.document import ReadOptions
from kotodb.loader.readers import read_documents


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.fixture
def read(write):
    """The documents of a file with this name and content, with their markup stripped."""

    def read(name, content, **options):
        documents = list(read_documents([write(name, content)], ReadOptions(**options)))
        for document in documents:
            if document.strip:
                document.text = document.strip(document.text)
        return documents

    return read


@pytest.fixture
def texts(read):
    return lambda name, content, **options: [document.text for document in read(name, content, **options)]


@pytest.fixture
def refusal(read):
    def refusal(name, content, **options):
        with pytest.raises(KotodbError) as caught:
            read(name, content, **options)
        message = str(caught.value)
        assert "\n" not in message
        return message

    return refusal


def pytest_make_parametrize_id(val, argname):
    """Archives hold the time at which they were made, and parallel workers must agree on the tests' names."""
    return argname if isinstance(val, bytes) else None
