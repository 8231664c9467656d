import os

import pytest
from hypothesis import HealthCheck, settings

from gm_assistant.text.catalog import set_language

os.environ["QT_QPA_PLATFORM"] = os.environ.get("GM_TEST_PLATFORM", "offscreen")
settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def own_home(tmp_path_factory, monkeypatch):
    """No test touches the user's data folder or network, or depends on the user's language."""
    monkeypatch.setenv("GM_ASSISTANT_HOME", str(tmp_path_factory.mktemp("home")))
    monkeypatch.setenv("LANGUAGE", "en")
    monkeypatch.setenv("GM_ASSISTANT_PHONE_ADDRESS", "127.0.0.1")
    set_language("en")
