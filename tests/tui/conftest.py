import pytest

from tests.support.ssh import Host


@pytest.fixture
def host(tmp_path):
    with Host(tmp_path) as host:
        yield host
