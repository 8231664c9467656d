import pytest


@pytest.fixture(autouse=True)
def answering(qapp):
    from ui.screen_reader import answer_screen_readers

    answer_screen_readers()
