"""Taking back a handout that the players should not have been shown."""

from functools import partial

from gm_assistant.services.journal import handouts
from gm_assistant.text.catalog import tr
from ui.desk import Screen
from ui.widgets.finder import Find, Finder

WITHDRAW_KEY = "Ctrl+Shift+F5"


def pick_to_take_back(journal: Screen) -> None:
    readable = handouts.readable(journal.desk.campaign.store)
    finds = [Find(it.name, it.opening, partial(_take_back, journal, it)) for it in readable]
    Finder(journal, tr("journal.withdraw").rstrip("…"), finds, tr("journal.none_shown")).open()


def _take_back(journal: Screen, handout: handouts.Readable) -> None:
    desk = journal.desk
    if journal.flush() and desk.store(partial(handouts.take_back, desk.campaign.store, handout.shown)):
        journal.enter()  # a night's page lists its handouts
        desk.said.emit(tr("journal.withdrawn", name=handout.name), False)
