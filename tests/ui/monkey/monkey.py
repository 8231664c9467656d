"""A seeded monkey at the real window. The same seed makes the same moves."""

import sys
from collections import Counter
from itertools import count
from random import Random

from PySide6.QtCore import QThread, QTimer
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QFileDialog, QLineEdit
from shiboken6 import isValid

from gm_assistant.services.campaign import Campaign
from gm_assistant.services.storage.preferences import backup_root
from gm_assistant.services.transfer.demos import create_demo
from tests.ui.driver import Driver, settle
from tests.ui.monkey.moves import PASTED, Moves

_MOVES_IN_A_DIALOG = 6
_HOUR_MS = 3_600_000


def contents(campaign):
    roster, encounters = campaign.roster, campaign.encounters
    ids = [it.id for it in (*roster.entries(), *roster.deleted())]
    histories = [campaign.play(it.id).history for it in encounters.of("running", "finished", "party")]
    return {
        "title": campaign.title,
        "house rules": campaign.house_rules,
        "roster": (roster.entries(), roster.deleted()),
        "sheets": (roster.get_many(ids), [roster.draft(id) for id in ids]),
        "books": [campaign.books.entries(shelf) for shelf in campaign.system.shelves],
        "encounters": (encounters.of("prepared", "running", "finished", "party"), encounters.deleted()),
        "fights": [it.fight for it in histories],
        "steps": [(it.cursor, it.last, it.undone) for it in histories],
    }


class _App(Driver):
    """The monkey may quit, or close a dialog, half-way through a move."""

    def activate(self):
        if self.window.isVisible():
            super().activate()

    def is_shown(self, window):
        return isValid(window) and window.isVisible()


class Monkey:
    def __init__(self, system, seed, folder):
        self.random = Random(f"{system} {seed}")
        self.trail = []
        self.seen = Counter()  # the moves made on each screen and in each kind of dialog
        self.steps = 0  # the most that a fight has had
        self._folder, self._names = folder, count()
        self._errors = []
        self._moves = Moves(self.random, self._note)
        with create_demo(system, backup_root=backup_root()) as demo:
            self._path = demo.path
        (folder / "0.csv").write_text(PASTED[0], "utf-8")
        picture = QImage(40, 30, QImage.Format.Format_RGB32)
        picture.fill(0)
        picture.save(str(folder / "0.png"))
        self.app = self._moves.app = _App(self._path)

    def play(self, rounds, moves):
        """A round visits every tab, in any order, for this many moves."""
        hook, sys.excepthook = sys.excepthook, lambda _, error, __: self._errors.append(error)
        try:
            for _ in range(rounds):
                self._do(self._come_back)
                tabs = list(self.app.workspace.tabs)
                # The first is the fight, where the most can happen.
                for tab in self.random.sample([tabs[0], *tabs], len(tabs) + 1):
                    self._visit(tab, moves)
        finally:
            sys.excepthook = hook

    def play_on_a_map(self, moves):
        """The demo's second encounter has one."""
        (encounter,) = self.app.campaign.encounters.of("prepared")
        self.app.workspace.desk.store(lambda: self.app.campaign.start(encounter.id))
        hook, sys.excepthook = sys.excepthook, lambda _, error, __: self._errors.append(error)
        try:
            for _ in range(moves // 20):
                self._visit("fight", 20)
        finally:
            sys.excepthook = hook

    def _visit(self, tab, moves):
        self._do(self._come_back)
        self._do(lambda: self._moves.click(button := self.app.workspace.tabs[tab], button.rect().center()))
        for _ in range(moves):
            if not self.app.window.isVisible():
                self._do(self._come_back)
            self._move()
            self._leave_dialogs(_MOVES_IN_A_DIALOG)
        if self.app.campaign:
            self._compare_with_disk()

    def _move(self):
        dialog, workspace = self.app.dialog, self.app.workspace
        self.seen[type(dialog).__name__ if dialog else workspace.tab if workspace else "welcome"] += 1
        self._do(self._choose_file if isinstance(dialog, QFileDialog) else self._moves.any)
        if self.random.random() < 0.2:
            self._do(self._pause)

    def _do(self, move):
        level = QThread.currentThread().loopLevel()
        watch = QTimer(interval=0)

        def go_on_inside():
            """A dialog with an event loop of its own does not return until the monkey has closed it."""
            if QThread.currentThread().loopLevel() > level and (dialog := self.app.dialog):
                try:
                    self._leave_dialogs(_MOVES_IN_A_DIALOG, dialog)
                except Exception as error:
                    self._errors.append(error)
                    while self.app.is_shown(dialog):
                        self.app.dialog.close()

        watch.timeout.connect(go_on_inside)
        watch.start()
        try:
            move()
            self.app.activate()
        finally:
            watch.stop()
        for timer in self._timers():
            timer.setInterval(_HOUR_MS)
        if self._errors:
            raise self._errors[0]

    def _leave_dialogs(self, moves, only=None):
        for made in count():
            if not self.app.dialog or (only and not self.app.is_shown(only)):
                return
            assert made < moves + 20, "a dialog comes back for ever"
            if made < moves:
                self._move()
            else:
                self._do(self._close_dialog)

    def _close_dialog(self):
        self._note(f"close {type(self.app.dialog).__name__}")
        self.app.dialog.close()

    def _choose_file(self):
        """Only in its own folder: a new file, or one that it has saved before."""
        dialog = self.app.dialog
        if self.random.random() < 0.2:
            self._close_dialog()
            return
        saving = dialog.acceptMode() == QFileDialog.AcceptMode.AcceptSave
        files = sorted(it for it in self._folder.iterdir() if it.is_file())
        path = self._folder / f"saved {next(self._names)}" if saving else self.random.choice(files)
        self._note(f"choose the file {path.name}")
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        dialog.accept()

    def _timers(self):
        """Those that wait for the GM's pause. They fire when the seed says so, however slow the machine."""
        return [it for it in self.app.window.findChildren(QTimer) if it.isActive() and it.interval() >= 200]

    def _pause(self):
        for timer in self._timers():
            if isValid(timer) and timer.isActive():
                if timer.isSingleShot():
                    self._note("pause")
                    timer.stop()
                timer.timeout.emit()

    def _come_back(self):
        """To its own campaign, with the players' window open."""
        if not self.app.window.isVisible():
            self._note("start the app again")
            self.app.close()
            self.app = self._moves.app = _App(self._path)
        self.app.window.open_campaign(self._path)
        if not self.app.workspace.players.window:
            self.app.workspace.players.toggle()
        settle()

    def _compare_with_disk(self):
        campaign = self.app.campaign
        with Campaign.open(campaign.path, writer=False) as reopened:
            on_disk, in_memory = contents(reopened), contents(campaign)
        for part in on_disk:
            assert on_disk[part] == in_memory[part], f"the disk and memory differ in: {part}"
        self.steps = max([self.steps, *(cursor for cursor, *_ in on_disk["steps"])])

    def _note(self, line):
        workspace = self.app.workspace
        self.trail.append(f"{len(self.trail) + 1} [{workspace.tab if workspace else 'welcome'}] {line}")
        print(self.trail[-1], flush=True)
