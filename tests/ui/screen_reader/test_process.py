"""Both Qt and Python could delete an interface, and only a whole process shows that just one does."""

import subprocess
import sys
from pathlib import Path

from tests.ui.driver import campaign_from
from tests.ui.fights import BEGUN

READ = """
import sys
from ui.cli import main, window

def read(app):
    from PySide6.QtCore import QTimer
    from tests.ui.screen_reader.tree import follow, settle, tree
    (shown,) = (it for it in app.topLevelWidgets() if it.inherits("QMainWindow"))
    for _ in range(2):
        shown.rebuild()
        settle()
        print(tree(shown).named("3 Orc").role.name)
        follow()
    QTimer.singleShot(0, shown.close)
    return app.exec()

window.open_window = lambda arguments: read(window.started_app(arguments))
sys.exit(main.main(["open", sys.argv[1]]))
"""


def test_the_app_answers_a_screen_reader_and_then_ends_cleanly():
    command = [sys.executable, "-c", READ, str(campaign_from(BEGUN))]
    ended = subprocess.run(command, cwd=Path(__file__).parents[3], capture_output=True, text=True)
    assert (ended.returncode, ended.stdout.split()) == (0, ["ListItem", "ListItem"]), ended.stderr
    assert "Traceback" not in ended.stderr
