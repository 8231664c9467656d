import pytest

from ui.cli.main import main


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*words):
        return main(list(map(str, words))), *capsys.readouterr()

    return run
