import pytest

from tests.release.running import copy_into


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """The working folder of a user of the release, with all the files that it wrote."""
    copy_into(tmp_path, "inputs", "written")
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture(scope="module")
def shared_folder(tmp_path_factory):
    """The same, for the tests of a module that change none of those files."""
    path = tmp_path_factory.mktemp("release")
    copy_into(path, "inputs", "written")
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(path)
        yield path
