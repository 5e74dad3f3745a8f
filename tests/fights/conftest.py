import pytest

from tests.fights.skirmish import Skirmish


@pytest.fixture
def table():
    return Skirmish()
