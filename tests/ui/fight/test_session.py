"""The window only draws the session: what is in hand outlives it, and others' requests show in it."""

from threading import Thread

import pytest
from PySide6.QtTest import QTest

from gm_assistant.rules.core.dice import Roll
from gm_assistant.rules.irn.commands import Attack
from gm_assistant.services.session.attempt import Typed
from tests.services.night import do
from tests.ui.fights import BEGUN, OWN_DICE, READY
from ui import systems
from ui.fight.own_parts import ActionForm


def switch_language(app):
    app.window.prefer("language", "ru")
    app.activate()


def post(app, request):
    futures = []
    thread = Thread(target=lambda: futures.append(app.window.session.post(request)))
    thread.start()
    thread.join()
    return futures[0]


def test_a_half_typed_form_outlives_a_change_of_language(open_app):
    app = open_app(scenario=BEGUN)
    app.keys("H 3 Enter 1")
    switch_language(app)
    assert "Урон или лечение" in app.painted()
    app.keys("2 Enter")
    assert app.who("Orc")["life"] == 12


def test_a_question_its_dice_and_an_overruling_outlive_a_rebuild(open_app):
    app = open_app(scenario=OWN_DICE)
    app.keys("3 N Enter 1 5 Enter 8")
    switch_language(app)
    assert "Теперь бросок" in app.labels()
    app.keys("Enter")
    assert app.who("Orc")["life"] == 18
    app.keys("Up A 4 N Ctrl+Enter")
    app.window.rebuild()
    app.activate()
    assert app.panes.resolver.composer.forcing


def test_the_rounds_declarations_outlive_a_rebuild_and_a_fall(open_app):
    app = open_app(scenario=READY)
    app.keys("Right 7 Down 2 0 Down")
    switch_language(app)
    app.keys("4 Up H 2 Enter 9 9 Enter Enter")
    who = app.fight.who
    assert [who[id].now.reaction for id in ("Ann", "Mag", "Orc")] == [7 + 2 + 1, None, 4 + 9]


def test_a_hidden_screen_follows_a_change_that_nobody_told_it_of(open_app):
    app = open_app(scenario=BEGUN)
    app.keys("Ctrl+2 F8 1 Ctrl+3")
    party = app.workspace.screens["party"].panes
    app.campaign.roster.delete(party.play.fight.who["Ann"].sheet_id)
    app.campaign.catch_up(party.play)
    app.window.resize(1200, 700)
    party.resolver.resize(450, 400)
    party.grab()
    app.keys("Ctrl+2")
    assert (app.panes.tracker.ids, app.panes.resolver.composer.actor) == (["Mag"], "Mag")


def test_deleting_the_selected_hero_in_the_roster_leaves_the_party_screen_whole(open_app):
    app = open_app(scenario=BEGUN)
    app.keys("Ctrl+2 F8 1 Ctrl+3")
    party = app.workspace.screens["party"].panes
    app.type("ann")
    app.find("delete")
    assert "Ann" not in [entry.name for entry in app.campaign.roster.entries()]
    app.window.resize(1200, 700)
    party.resolver.resize(450, 400)
    app.keys("Ctrl+2")
    assert app.panes.tracker.ids == ["Mag"]


def test_a_die_from_another_thread_shows_in_the_round_form(open_app):
    app = open_app(scenario=READY.replace('kind = "pc"', 'kind = "pc"\nown_dice = true'))
    play = app.panes.play
    question = next(it for it in app.window.session.questions(play).open()[::-1] if it.put_to == "Mag")
    assert isinstance(question.asked, Roll)
    app.keys("1")
    done = post(
        app, lambda it: it.questions(play).answer(question.id, question.revision, 9, speaks_for={"Mag"})
    )
    app.activate()
    assert (done.exception(0), app.panes.resolver.own_form.lines["Mag"][1].faces) == (None, {0: "9"})
    app.keys("5 Enter")
    assert "(die 15 " in app.log and "(die 9 " in app.log


@pytest.mark.parametrize("keys", ["F1", "F1 F1", "Ctrl+K", "Ctrl+F6"])
def test_a_request_does_not_wait_while_the_gm_looks_something_up(open_app, qtbot, keys):
    app = open_app(scenario=BEGUN)
    play = app.panes.play
    app.keys(keys)
    dialog, focus = app.dialog, app.dialog.focusWidget()
    qtbot.waitUntil(post(app, lambda session: do(play, "note", text="knock")).done)
    assert "knock" in app.log and app.dialog is dialog and focus.hasFocus()


def test_a_request_waits_for_a_dialog_and_then_shows_everywhere(open_app, qtbot):
    app = open_app(scenario=BEGUN)
    play = app.panes.play
    app.keys("Ctrl+Shift+N")
    done = post(app, lambda session: do(play, "note", text="knock"))
    QTest.qWait(120)
    assert not done.done()
    app.keys("Esc")
    qtbot.waitUntil(done.done)
    assert "knock" in app.log and "knock" in app.workspace.undo_button.face.label


def test_the_odds_of_each_answer_are_worked_out_once_for_a_key(open_app, monkeypatch):
    app = open_app(scenario=BEGUN)
    ruleset, weighed = app.campaign.system.ruleset, []
    odds = ruleset.odds

    def counting(fight, command, tweaks):
        weighed.append(command.defense)
        return odds(fight, command, tweaks)

    monkeypatch.setattr(ruleset, "odds", counting)
    app.keys("3 R 5")
    assert weighed == ["dodge", "parry", "none"]


class LoadedStrike(ActionForm):
    """Written as the release describes a form of a system's own."""

    die = 2

    def load(self, fight):
        self.fight = fight

    def command(self):
        return Attack(actor=self.fight.turn, target="Rat")

    def show_rolls(self, rolls):
        self.rolls = rolls

    def typed(self):
        return [Typed((self.die,)) for _ in self.rolls]

    def press(self, key):
        if key == "9":
            self.die = 9
            self.changed.emit()
        return key == "9"

    def click(self, id):
        pass

    def targets(self):
        return ["Rat"]

    def hint(self):
        return f"loaded with {self.die}"


def test_a_systems_own_form_gives_the_command_and_the_dice(open_app, monkeypatch):
    monkeypatch.setattr("ui.irn.SCREENS", systems.Screens(forms={"attack": LoadedStrike}))
    app = open_app(scenario=BEGUN)
    app.keys("9")
    assert "loaded with 9" in app.labels()
    app.keys("Enter Enter")
    assert "Ann hits Rat" in app.log and "die 9" in app.log
