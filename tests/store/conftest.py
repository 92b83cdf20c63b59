import pytest

from tests.store.making import clear


@pytest.fixture
def db(small):
    """The small atlas, with nothing stored in it before or after."""
    clear(small)
    yield small
    clear(small)
