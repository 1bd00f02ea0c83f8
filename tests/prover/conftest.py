import pytest


@pytest.fixture
def elsewhere(tmp_path, monkeypatch):
    """An empty working directory, for claim files and counterexamples."""
    monkeypatch.chdir(tmp_path)
