import pytest

from tests.crosses.cases.cased import Cased


@pytest.fixture
def cased():
    return Cased()


@pytest.fixture
def unrun():
    return Cased(gm="bot")
