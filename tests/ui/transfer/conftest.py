import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QProgressDialog, QWidget

from gm_assistant.services.campaign import Campaign


@pytest.fixture
def campaign(tmp_path):
    with Campaign.create(tmp_path / "a.gmcampaign", "irn", "The <b>Ford</b>") as campaign:
        yield campaign


@pytest.fixture
def parent(qtbot):
    qtbot.addWidget(widget := QWidget())
    return widget


@pytest.fixture
def answering(qtbot):
    """Gives each modal dialog that opens to the next of the functions."""
    waiting = []

    def answer():
        dialog = QApplication.activeModalWidget()
        if dialog is None or isinstance(dialog, QProgressDialog) or dialog.property("answered"):
            return
        dialog.setProperty("answered", True)
        try:
            waiting.pop(0)(dialog)
        except BaseException:
            dialog.reject()
            raise

    timer = QTimer(interval=5)
    # A timer does not fire again from within its own slot, where a second dialog may open.
    timer.timeout.connect(lambda: QTimer.singleShot(0, answer))
    timer.start()
    yield lambda *answers: waiting.extend(answers)
    timer.stop()
    assert not waiting
