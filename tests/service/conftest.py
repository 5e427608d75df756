import pytest

from tests.needs import require
from tests.service import postgres
from tests.service.servers import Server

ALLOWED_ORIGIN = "https://trains.example"


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One server for every test that neither stops it nor needs other settings."""
    with Server(tmp_path_factory.mktemp("server"), "--cors-origin", ALLOWED_ORIGIN) as running:
        yield running


@pytest.fixture
def client(server):
    return server.client


@pytest.fixture(scope="session")
def cluster():
    require(postgres.available(), "PostgreSQL with psycopg")
    with postgres.Cluster() as running:
        yield running
