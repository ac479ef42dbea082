import pytest
from tensorglot.repl.session import Session


@pytest.fixture(autouse=True)
def _private_surroundings(monkeypatch, tmp_path):
    for name in ("COLUMNS", "LINES", "NO_COLOR", "COLORTERM"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("TENSORGLOT_HISTORY_DIR", str(tmp_path / "history"))
    monkeypatch.setenv("TERM", "xterm-256color")
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def session():
    session = Session()
    session.settings.width = 80
    return session


@pytest.fixture
def enter(session):
    """Evaluates its arguments in turn, and gives the last one's text."""
    return lambda *sources: [session.evaluate(source) for source in sources][-1]
