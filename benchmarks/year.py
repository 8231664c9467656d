"""A campaign after a year of play and more: 200 game nights, 1,000 fights and 2,000 pages."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing
from datetime import date, timedelta
from functools import partial
from itertools import accumulate
from pathlib import Path
from random import Random
from statistics import median

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from benchmarks.fights import melee, record
from benchmarks.measure import Row, percentile, timed
from benchmarks.window import _bring_up, _press, _steps, open_window, settle
from gm_assistant.rules.core.answers import ScriptedAnswers
from gm_assistant.services.campaign import Campaign
from gm_assistant.services.fights.encounters import Group
from gm_assistant.services.journal.pages import Journal
from ui.widgets.finder import Finder

NIGHTS, FIGHTS, PAGES = 200, 1_000, 2_000
_SYLLABLES = ["ra", "ti", "bor", "ve", "da", "na", "or", "mi", "gor", "ya", "ро", "сла", "мир", "ко", "ёж"]
_ASKED = "ratibor vedana gormi yati"


def make_year(path: Path, new: Path) -> None:
    """`new` gets only the fight under way, so that both open on the same screen."""
    record(new, melee(20, life=300), 30)
    record(path, melee(20, life=300), 30)
    random = Random(0)
    words = ["".join(random.choices(_SYLLABLES, k=random.randint(1, 4))) for _ in range(20_000)]
    words[100:100] = _ASKED.split()
    weights = list(accumulate(1 / rank for rank in range(1, len(words) + 1)))  # as in a language

    def prose(count: int) -> str:
        return " ".join(random.choices(words, cum_weights=weights, k=count))

    with Campaign.open(path) as campaign, campaign.store.writing():
        running, journal = campaign.current(), Journal(campaign.store)
        assert running
        model = _finished_fight(campaign, path.with_stem("model"), prose(40))
        for number in range(PAGES):
            journal.add(f"{prose(2).title()} {number}", "\n\n".join(prose(60) for _ in range(4)))
        campaign.start(running.id)
    _copy_fight(path, model, [prose(150) for _ in range(NIGHTS)])


def _finished_fight(campaign: Campaign, scratch: Path, notes: str) -> int:
    """Fifty steps among eight, taken over from a campaign in which they were played."""
    record(scratch, melee(8, life=300), 50)
    with Campaign.open(scratch) as other:
        played = other.current()
        assert played
        sheets = campaign.roster.add_many([one.sheet.but(kind="npc") for one in played.fight.who.values()])
        id = campaign.encounters.add("Fight", [Group(sheet_id=it, side="East") for it in sheets])
        campaign.encounters.change(id, notes=notes)
        play = campaign.start(id, played.history.opening())
        for entry in played.history.entries():
            play.history.append(play.history.after(entry), entry.events, entry.direction)
    play.do(campaign.system.ruleset.command("end_fight"), ScriptedAnswers(Random()))
    return id


def _copy_fight(path: Path, model: int, notes: list[str]) -> None:
    """Row by row: playing a thousand would take minutes."""
    with closing(sqlite3.connect(path)) as sql, sql:
        days = [(date(2020, 1, 1) + timedelta(7 * night)).isoformat() for night in range(NIGHTS)]
        night = "INSERT INTO page (title, day, deleted, body) VALUES ('', ?, 0, ?)"
        sql.executemany(night, zip(days, notes, strict=True))
        for number in range(FIGHTS - 1):
            id = model + 1 + number
            own = {"id": id, "encounter_id": id, "name": f"Fight {id}", "played_at": 1.6e9 + number}
            for table in ("encounter", "archive", "fight_part", "step"):
                columns = [row[1] for row in sql.execute(f"PRAGMA table_info({table})")]
                values = ", ".join(f":{it}" if it in own else it for it in columns)
                key = "id" if table == "encounter" else "encounter_id"
                sql.execute(f"INSERT INTO {table} SELECT {values} FROM {table} WHERE {key} = {model}", own)
            stint = "INSERT INTO stint (encounter_id, first, day, guessed) VALUES (?, 1, ?, 0)"
            sql.execute(stint, (id, days[number * NIGHTS // FIGHTS]))


def year(folder: Path) -> Iterator[Row]:
    old, new = folder / "year.gmcampaign", folder / "new.gmcampaign"
    make_year(old, new)
    openings: dict[Path, list[float]] = {old: [], new: []}

    def open_fight(path: Path) -> None:
        window.open_campaign(path)
        settle()

    with closing(open_window(old)) as window:
        for _ in range(9):
            for path, samples in reversed(openings.items()):
                window.show_welcome()
                _bring_up(window)
                samples.append(timed(partial(open_fight, path)))
        steps, keys = list[float](), list[float]()
        for word in (*_ASKED.split(), "fight", "round"):
            _bring_up(window)
            steps += _steps(window, 20)
            keys += _search_keys(word)
    what = f"{NIGHTS} nights, {FIGHTS:,} fights and {PAGES:,} pages"
    yield Row(f"opening {what}", median(openings[old]), "ours with one fight", median(openings[new]), 1.2)
    for name, share in (("median", 0.5), ("95th percentile", 0.95)):
        ours, theirs = percentile(keys, share), percentile(steps, share)
        yield Row(f"key press in Ctrl+K there, {name}", ours, "a fight's key there", theirs, 3)


def _search_keys(text: str) -> list[float]:
    """Once the index is whole, which the first Ctrl+K sees to in the background."""
    _press(Qt.Key.Key_K, Qt.KeyboardModifier.ControlModifier)
    finder = QApplication.activeModalWidget()
    assert isinstance(finder, Finder) and finder.further
    while not finder.further.ready:
        settle()
    finder.activateWindow()
    assert QTest.qWaitForWindowActive(finder)
    samples = [_press(Qt.Key(ord(letter.upper()))) for letter in text]
    assert finder.shown
    samples += [_press(Qt.Key.Key_Backspace) for _ in text]
    finder.reject()
    return samples
