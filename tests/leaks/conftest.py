import pytest
from hypothesis import settings

from tests.leaks.length import LONG
from tests.leaks.sandbox import sandboxed

if LONG:
    settings.register_profile("long", settings.get_profile("quick"), max_examples=5000)
    settings.load_profile("long")


@pytest.fixture
def sandboxes():
    with sandboxed():
        yield
