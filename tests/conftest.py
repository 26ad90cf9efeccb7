import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def private_cache(tmp_path_factory, monkeypatch):
    """No test reads the user's cache, or reaches a git host that it did not set up."""
    folder = tmp_path_factory.mktemp("cache")
    monkeypatch.setenv("PARSIMONY_CACHE_DIR", str(folder))
    monkeypatch.setenv("PARSIMONY_GIT_URL", (folder / "no-host").as_uri())
