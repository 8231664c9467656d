import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget


@pytest.fixture(autouse=True)
def no_key_held():
    """Qt remembers the Ctrl of an earlier test's last event, and would then add to a selection."""
    if QApplication.instance() and QApplication.keyboardModifiers():
        QTest.keyRelease(QWidget(), Qt.Key.Key_A)


@pytest.fixture
def open_app(qtbot):
    """Opens the window: on a campaign's path, or else where it was left. `scenario` makes the campaign."""
    from tests.ui.driver import Driver, campaign_from

    opened = []

    def open_app(path=None, *, scenario=None, **options):
        opened.append(Driver(campaign_from(scenario) if scenario else path, **options))
        return opened[-1]

    yield open_app
    for driver in opened:
        driver.close()
