import multiprocessing
import threading

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QLineEdit, QWidget

from gm_assistant.services.campaign import Campaign
from gm_assistant.services.fights.encounters import Group
from gm_assistant.services.forecasting.playouts import Playouts
from gm_assistant.services.forecasting.simulation import WorkerLost
from gm_assistant.text.catalog import set_language
from gm_assistant.text.percent import percent
from tests.rules.irn.table import fighter, sword
from ui.simulator import dialog as simulator
from ui.simulator import runs
from ui.theme import look
from ui.widgets.finder import Finder

PATIENCE = 60_000
ENDLESS = 10**6


@pytest.fixture
def campaign(tmp_path):
    with Campaign.create(tmp_path / "a.gmcampaign", "irn", "") as campaign:
        sheets = [
            fighter(name, life=life, kind=kind, skills=[sword(rank=2)]).sheet
            for name, life, kind in (
                ("<b>Ann</b>", 20, "pc"),
                ("Wolf", 5, "template"),
                ("Bear", 30, "template"),
            )
        ]
        ann, wolf, _ = campaign.roster.add_many(sheets)
        campaign.encounters.add(
            "Ford", [Group(sheet_id=ann, side="Party"), Group(sheet_id=wolf, side="Pack", count=2)]
        )
        yield campaign


@pytest.fixture
def opened(qtbot, campaign, monkeypatch):
    look.apply("dark", 100)
    parent = QWidget()
    qtbot.addWidget(parent)

    def opened(fights=30):
        monkeypatch.setattr(simulator, "FIGHTS", fights)
        if fights == ENDLESS:
            monkeypatch.setattr(campaign.system.tactics, "usual_fights", fights)
            monkeypatch.setattr(runs, "CLOSE_ENOUGH", 1e-9)
        return simulator.open_simulator(parent, campaign, campaign.encounters.of("prepared")[0].id)

    yield opened
    for dialog in parent.findChildren(simulator.SimulatorDialog):
        dialog.reject()
    qtbot.waitUntil(lambda: all(it.name != "simulator" for it in threading.enumerate()), timeout=PATIENCE)
    assert not multiprocessing.active_children()


def settle(qtbot, dialog, *keys):
    for key in keys:
        qtbot.keyClick(dialog.lineup.list, key)
    qtbot.waitUntil(
        lambda: not dialog.busy and dialog.status.text.startswith(("Done", "Готово")), timeout=PATIENCE
    )
    assert not dialog.grab().isNull()


@pytest.mark.parametrize(("language", "heading"), [("en", "Tactics assumed"), ("ru", "Принятая тактика")])
def test_it_plots_the_result_and_leaves_the_campaign_alone(qtbot, campaign, opened, language, heading):
    set_language(language)
    before = campaign.path.read_bytes()
    dialog = opened()
    settle(qtbot, dialog)
    tally = Playouts(dialog.current.forecast.trial).tally(range(30))
    assert [(bar.name, bar.figure) for bar in dialog.wins.bars] == [
        (side, percent(tally.wins[side] / 30)) for side in ("Party", "Pack")
    ]
    assert [bar.name for bar in dialog.falls.bars] == ["<b>Ann</b>", "Wolf 1", "Wolf 2"]
    assert sum(column.now for column in dialog.rounds.columns) == pytest.approx(1)
    assert heading in [label.text() for label in dialog.findChildren(QLabel)]
    assert campaign.path.read_bytes() == before


def test_more_wolves_are_compared_with_the_fight_as_it_stands_or_with_a_kept_run(qtbot, opened):
    dialog = opened()
    settle(qtbot, dialog, Qt.Key.Key_Plus, Qt.Key.Key_Plus)
    party = dialog.wins.bars[0]
    assert party.now.chance < party.before.chance
    assert (dialog.baseline.title, dialog.current.title) == ("as it stands", "+2 Wolf")
    assert (dialog.falls.bars[-1].name, dialog.falls.bars[-1].before) == ("Wolf 4", None)
    settle(qtbot, dialog, Qt.Key.Key_K, Qt.Key.Key_Minus)
    assert (dialog.baseline.title, dialog.current.title) == ("+2 Wolf", "+1 Wolf")
    settle(qtbot, dialog, Qt.Key.Key_0)
    assert dialog.wins.bars[0].now == party.before


def test_anyone_of_the_roster_can_be_tried(qtbot, opened):
    dialog = opened()
    qtbot.keyClick(dialog.lineup.list, Qt.Key.Key_Insert)
    search = dialog.findChild(Finder).findChild(QLineEdit)
    qtbot.keyClicks(search, "bea")
    qtbot.keyClick(search, Qt.Key.Key_Return)
    settle(qtbot, dialog)
    assert dialog.current.title == "+1 Bear"


def test_a_long_run_shows_an_estimate_and_can_be_stopped(qtbot, opened):
    dialog = opened(fights=ENDLESS)
    qtbot.waitUntil(lambda: dialog.wins.bars[0].now is not None, timeout=PATIENCE)
    qtbot.keyClick(dialog.lineup.list, Qt.Key.Key_Space)
    qtbot.waitUntil(lambda: not dialog.busy, timeout=PATIENCE)
    assert dialog.status.text.startswith("Stopped after")
    assert not multiprocessing.active_children()


def test_it_stops_by_itself_within_two_points_and_goes_on_when_asked(qtbot, campaign, opened):
    ann, wolf = (campaign.roster.search(name)[0].id for name in ("Ann", "Wolf"))
    campaign.roster.save(ann, fighter("Ann", life=99, kind="pc", skills=[sword(rank=9, damage="9")]).sheet)
    campaign.roster.save(wolf, fighter("Wolf", life=1, kind="template", skills=[]).sheet)
    dialog = opened(fights=2500)
    settle(qtbot, dialog)
    # With 100 wins of 100 the interval still reaches down to 96%.
    assert dialog.status.text == "Done: the chance to win is within 2 points after 200 fights"
    settle(qtbot, dialog, Qt.Key.Key_Space)
    assert dialog.status.text == "Done: the chance to win is within 1 point after 1000 fights"
    assert dialog.current.forecast.tally == Playouts(dialog.current.forecast.trial).tally(range(1000))
    settle(qtbot, dialog, Qt.Key.Key_Plus)
    assert (dialog.baseline.played, dialog.current.played) == (1000, 200)


def test_a_run_that_ends_before_it_is_within_two_points_says_how_rough_it_is(qtbot, opened):
    dialog = opened(fights=10)
    settle(qtbot, dialog)
    points = int(dialog.status.text.split("within ")[1].split()[0])
    assert 26 <= points <= 33


def test_closing_it_ends_the_workers(qtbot, opened):
    dialog = opened(fights=ENDLESS)
    qtbot.waitUntil(lambda: bool(multiprocessing.active_children()), timeout=PATIENCE)
    run = dialog.current
    qtbot.keyClick(dialog.lineup.list, Qt.Key.Key_Escape)
    qtbot.waitUntil(lambda: not run.going, timeout=PATIENCE)
    assert run.played < ENDLESS


def test_a_lost_worker_is_told_in_words(qtbot, opened, monkeypatch):
    def lost(*_):
        raise WorkerLost

    monkeypatch.setattr(runs, "simulate", lost)
    dialog = opened()
    qtbot.waitUntil(lambda: "Run it again" in dialog.status.text, timeout=PATIENCE)
    assert not dialog.busy


def test_a_fight_needs_two_sides(qtbot, campaign, opened, monkeypatch):
    dialog = opened()
    qtbot.keyClicks(dialog.lineup.list, "--")
    assert "two sides" in dialog.status.text
    told = []
    monkeypatch.setattr(simulator, "tell", lambda parent, text: told.append(text))
    campaign.encounters.set_lineup(campaign.encounters.of("prepared")[0].id, [])
    assert opened() is None
    assert "two sides" in told[0]
