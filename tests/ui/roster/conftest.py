import pytest

from tests.ui.fights import BEGUN


@pytest.fixture
def app(open_app):
    app = open_app(scenario=BEGUN)
    app.keys("Ctrl+3")
    return app
