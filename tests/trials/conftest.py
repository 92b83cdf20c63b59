import pytest

from atlas.errors import InputError
from atlas.trials import read_trials


@pytest.fixture
def write(tmp_path):
    def write(text, name="m1.csv", encoding="utf-8"):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(text.encode(encoding))
        return path

    return write


@pytest.fixture
def read(write):
    return lambda text, **options: read_trials(write(text), **options)


@pytest.fixture
def refusal():
    """Check that a call stops with one line that holds all the given words."""

    def refusal(call, *words):
        with pytest.raises(InputError) as caught:
            call()
        message = str(caught.value)
        assert "\n" not in message
        assert [word for word in words if word not in message] == [], message

    return refusal
