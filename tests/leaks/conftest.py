import pytest

from tests.leaks.sandbox import sandboxed


@pytest.fixture
def sandboxes():
    with sandboxed():
        yield
