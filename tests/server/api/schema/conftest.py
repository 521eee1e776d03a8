import pytest

from tests.support.api import Api
from tests.support.club import configure


@pytest.fixture
def anybody(club):
    configure(club, rate_limits=False)
    return Api(club)


@pytest.fixture
async def as_ala(club, ala, anybody):
    return await Api.of(club, ala)


@pytest.fixture
async def as_bob(club, bob, anybody):
    return await Api.of(club, bob)
