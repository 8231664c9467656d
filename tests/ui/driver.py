"""Drives the real window as a GM does: by key presses and clicks."""

from random import Random

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QFileDialog, QLabel, QLineEdit, QMessageBox

from gm_assistant.formats.scenario import parse_scenario
from gm_assistant.services.campaign import SUFFIX, Campaign
from gm_assistant.services.storage.preferences import Preferences, backup_root, free_campaign_path
from gm_assistant.services.transfer.scenarios import play_steps, set_up
from ui.fight.log import Log
from ui.fight.resolver import Resolver
from ui.widgets.buttons import Button
from ui.window.main import MainWindow

_QT_NAMES = {"Enter": "Return"}


def settle():
    """It does not wait for the players' window, but draws it at once."""
    for _ in range(3):
        QApplication.processEvents()
        for window in QApplication.topLevelWidgets():
            if (workspace := getattr(window, "workspace", None)) and not workspace.players.is_drawn:
                workspace.players.draw()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def campaign_from(text):
    """The path of a closed campaign that holds this scenario, with its steps played."""
    scenario = parse_scenario(text)
    path = free_campaign_path("test", SUFFIX)
    with Campaign.create(
        path, scenario.system.name, "Test", rules=scenario.rules, backup_root=backup_root()
    ) as made:
        for played in play_steps(set_up(made, scenario, "Fight"), scenario):
            assert not played.failures
    return path


class Driver:
    def __init__(self, path=None, size=(1366, 768)):
        self.window = MainWindow(Preferences())
        self.window.start(path)
        self.window.resize(*size)
        self.window.show()
        self.activate()
        if self.window.workspace:
            self.window.workspace.desk.random.setstate(Random(1).getstate())

    def activate(self):
        """With no window manager, nothing else hands the focus to a dialog or back."""
        settle()
        if not QApplication.activePopupWidget():
            front = QApplication.activeModalWidget() or self.window
            if QApplication.activeWindow() is not front:
                front.activateWindow()
                QTest.qWaitForWindowActive(front)
            settle()

    def close(self):
        while front := QApplication.activePopupWidget() or QApplication.activeModalWidget():
            front.close()
            settle()
        if self.window:
            self.window.close()
            self.window.deleteLater()
            self.window = None
        settle()

    @property
    def campaign(self):
        return self.window.campaign

    @property
    def workspace(self):
        return self.window.workspace

    @property
    def screen(self):
        return self.workspace.shown

    @property
    def panes(self):
        return self.workspace.panes

    @property
    def fight(self):
        return self.panes.play.fight

    @property
    def state(self):
        return self.panes.play.snapshot()

    @property
    def steps(self):
        return self.panes.play.history.cursor

    @property
    def log(self):
        """The steps that the log holds, each with its working unfolded."""
        whole = Log()
        whole.show_entries(self.panes.play.history, self.panes.log.entries)
        return whole.toPlainText().replace("\u2011", "-")

    @property
    def status(self):
        return self.workspace.status.text

    @property
    def dialog(self):
        return QApplication.activePopupWidget() or QApplication.activeModalWidget()

    def who(self, id):
        return self.state["who"][id]

    def keys(self, *names):
        """`keys("5 D Enter 1 2 Enter")`: names as the window shows them, with spaces between."""
        for name in " ".join(names).split():
            if len(name) == 1:
                self.type(name.lower())
                continue
            *held, last = name.split("+")
            combination = QKeySequence("+".join([*held, _QT_NAMES.get(last, last)]))[0]
            QTest.keyClick(self._focus(), combination.key(), combination.keyboardModifiers())
            self.activate()

    def type(self, text, modifiers=Qt.KeyboardModifier.NoModifier):
        """In any alphabet, which QTest cannot do."""
        for letter in text:
            for kind in (QEvent.Type.KeyPress, QEvent.Type.KeyRelease):
                QApplication.sendEvent(self._focus(), QKeyEvent(kind, ord(letter.upper()), modifiers, letter))
            self.activate()

    def fill(self, part, text):
        """Type over what a form's part holds."""
        part.setFocus()
        self.keys("Ctrl+A Backspace")
        self.type(text)

    def buttons(self):
        return self.in_view(Button)

    def in_view(self, kind):
        """In the order of reading. A form leaves what it does not need shown, with no size."""
        top = self.dialog or self.window
        found = (it for it in top.findChildren(kind) if it.isVisible() and it.width())
        return sorted(found, key=lambda it: it.mapToGlobal(it.rect().topLeft()).toTuple()[::-1])

    def button(self, label):
        return next(it for it in self.buttons() if it.face.label == label)

    def click(self, target):
        QTest.mouseClick(
            self.button(target) if isinstance(target, str) else target, Qt.MouseButton.LeftButton
        )
        self.activate()

    def click_at(self, widget, point):
        QTest.mouseClick(widget, Qt.MouseButton.LeftButton, pos=point)
        self.activate()

    def click_row(self, id, button=Qt.MouseButton.LeftButton):
        QTest.mouseClick(self.panes.tracker.viewport(), button, pos=self._row(id))
        self.activate()

    def drag_row(self, id, onto):
        view = self.panes.tracker.viewport()
        QTest.mousePress(view, Qt.MouseButton.LeftButton, pos=self._row(id))
        QTest.mouseMove(view, self._row(onto))
        QTest.mouseRelease(view, Qt.MouseButton.LeftButton, pos=self._row(onto))
        self.activate()

    def find(self, text):
        """Run the first thing that Ctrl+K finds."""
        self.keys("Ctrl+K")
        self.type(text)
        self.keys("Enter")

    def labels(self):
        return "\n".join(it.text() for it in self.in_view(QLabel))

    def painted(self):
        """The texts that the form draws itself, which are no widgets."""
        return [text for _, text, *_ in self.window.findChild(Resolver).surface.texts]

    def answer(self, *labels, before=lambda text: None):
        """Press these buttons in the message boxes that are about to open. Returns a list of their texts."""
        waiting, texts = list(labels), []
        timer = QTimer(self.window, interval=5)

        def look():
            box = QApplication.activeModalWidget()
            if isinstance(box, QMessageBox):
                texts.append(box.text())
                before(box.text())
                label = waiting.pop(0)
                if not waiting:
                    timer.stop()
                found = [it for it in box.findChildren(QAbstractButton) if it.text() == label]
                (found[0].click if found else box.reject)()

        timer.timeout.connect(look)
        timer.start()
        return texts

    def choose_file(self, path, before=lambda dialog: None):
        """Type this path into the file dialog that is about to open."""
        timer = QTimer(self.window, interval=5)

        def look():
            if isinstance(dialog := self.dialog, QFileDialog):
                timer.stop()
                before(dialog)
                dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
                dialog.accept()

        timer.timeout.connect(look)
        timer.start()

    def accept_dialog(self):
        """Press the main button of the dialog that is about to open."""
        timer = QTimer(self.window, interval=5)

        def look():
            if self.dialog and (main := [it for it in self.buttons() if it.face.tone == "main"]):
                timer.stop()
                main[0].click()

        timer.timeout.connect(look)
        timer.start()

    def _row(self, id):
        tracker = self.panes.tracker
        return tracker.visualRect(tracker.names.index(tracker.ids.index(id))).center()

    def _focus(self):
        popup = QApplication.activePopupWidget()
        return (popup.focusWidget() or popup) if popup else QApplication.focusWidget() or self.window
