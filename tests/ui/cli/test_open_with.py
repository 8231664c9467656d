"""The ways in which a system hands the app a file to open."""

import subprocess
import sys

import pytest

import ui.cli.window
from gm_assistant.services.campaign import Campaign
from tests.database.support import ROOT

_FINDER = """
import sys
from argparse import Namespace
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QDialog, QMainWindow
from ui.cli.window import started_app

app = started_app(Namespace(campaign=None))
window = next(it for it in app.topLevelWidgets() if isinstance(it, QMainWindow))
first, second = sys.stdin.read().splitlines()
def send(path):
    app.sendEvent(app, QFileOpenEvent(path))
    app.processEvents()
    print(window.campaign and window.campaign.title)
send(sys.argv[1])
send(first)
dialog = QDialog(window)
dialog.open()
send(second)
dialog.close()
while window.campaign.title != "Second":
    QTest.qWait(20)
window.close()
"""


@pytest.mark.parametrize(
    "words",
    [["Моя игра.gmcampaign"], ["--language", "ru", "lost/game"], ["game.db", "--language", "ru"], ["plain"]],
)
def test_a_bare_path_opens_the_window(run, monkeypatch, tmp_path, words):
    (tmp_path / "plain").touch()
    opened = []
    monkeypatch.setattr(ui.cli.window, "open_window", lambda it: opened.append(it.campaign.as_posix()) or 0)
    assert run(*words)[0] == 0
    assert opened == [word for word in words if word not in ("--language", "ru")]


def test_a_command_stays_a_command_and_a_slip_gets_the_list(run, tmp_path, capsys):
    (tmp_path / "demo").touch()
    assert "Round" in run("demo")[1]
    with pytest.raises(SystemExit):
        run("dmeo")
    assert "invalid choice" in capsys.readouterr().err


def test_the_event_of_macos_opens_a_campaign_once_no_dialog_is_in_the_way(tmp_path):
    paths = [tmp_path / "a.gmcampaign", tmp_path / "b.gmcampaign"]
    for path, title in zip(paths, ("First", "Second"), strict=True):
        Campaign.create(path, "irn", title).close()
    command = [sys.executable, "-c", _FINDER, "a word of the command line"]
    asked = "\n".join(map(str, paths))
    done = subprocess.run(command, cwd=ROOT, input=asked, capture_output=True, text=True, timeout=120)
    assert (done.returncode, done.stdout.split()) == (0, ["None", "First", "First"]), done.stderr
