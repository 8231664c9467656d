"""What a plain Irn fight does not need is not loaded: neither at the start, nor by its first keys."""

import json
import subprocess
import sys
from pathlib import Path

from tests.ui.driver import campaign_from
from tests.ui.fights import READY

# Each with all that is under it.
NOT_LOADED = """
    alembic sqlmodel sqlalchemy openpyxl defusedxml markdown_it multiprocessing difflib statistics tomllib
    gm_assistant.formats.battlescribe gm_assistant.formats.code_pages gm_assistant.formats.scenario
    gm_assistant.rules.anima gm_assistant.rules.irn.decisions gm_assistant.rules.irn.estimates
    gm_assistant.services.forecasting gm_assistant.services.journal gm_assistant.services.maps
    gm_assistant.services.transfer gm_assistant.services.viewers.player_view gm_assistant.views.anima
    ui.anima ui.encounters ui.journal ui.library ui.map ui.players.window ui.roster ui.rules ui.simulator
    gm_assistant.services.library.sheet_history ui.window.lookup PySide6.QtNetwork PySide6.QtPrintSupport
    aiohttp ifaddr segno gm_assistant.services.seats ui.phones ui.web ui.screen_reader.factory
    gm_assistant.rules.core.replay gm_assistant.services.fights.recall gm_assistant.services.fights.rewards
    gm_assistant.services.session.amending gm_assistant.services.session.filling
    gm_assistant.services.viewers.audience ui.fight.amending ui.widgets.file_dialogs ui.widgets.finder
    ui.widgets.lists ui.window.restoring ui.fight.portraits gm_assistant.services.library.annals
"""
PLAY = """
import json, os, sys
from ui.cli import main, window

def play(app):
    from PySide6.QtWidgets import QMainWindow
    (shown,) = (it for it in app.topLevelWidgets() if isinstance(it, QMainWindow))
    for _ in range(6):
        app.processEvents()
        shown.press("Enter")
    print(json.dumps([shown.workspace.play.history.cursor, list(sys.modules)]), flush=True)
    os._exit(0)

window.open_window = lambda arguments: play(window.started_app(arguments))
main.main(["open", sys.argv[1]])
"""


def test_a_plain_fight_loads_only_what_it_needs():
    command = [sys.executable, "-c", PLAY, str(campaign_from(READY))]
    steps, loaded = json.loads(subprocess.check_output(command, cwd=Path(__file__).parents[3]))
    assert steps > 2
    assert [name for name in NOT_LOADED.split() if name in loaded] == []
