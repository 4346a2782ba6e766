import pytest

from tests.kit.site import use_quick_series


@pytest.fixture(autouse=True)
def _quick(_own_world, monkeypatch):
    use_quick_series(monkeypatch)
