import pytest
from PySide6.QtWidgets import QApplication

from gm_assistant.text.catalog import speaking
from gm_assistant.views.core.formula_help import completion, help_for
from gm_assistant.views.irn.formula_scopes import entry_scope
from tests.ui.fights import BEGUN
from ui.widgets.formula_field import FormulaHelper, FormulaLine

SCOPE = entry_scope({"armor": "2", "stats": {"iron will": "3", "реакция": 9}}, "4", strike=True)


def card():
    """The helper's card for the field that has the focus, if it is in sight."""
    shown = QApplication.focusWidget().findChild(FormulaHelper).card
    return shown if shown and shown.isVisible() else None


def said():
    return " | ".join(text for _, text, _ in card().lines)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("3d6 + rank", ["7 to 22, mean 14.5"]),
        ("d6 + margin", ["1 to 6, mean 3.5", "Counted as 0 here: margin"]),
        ("d6 + luck", ["1 to 6, mean 3.5", "Not known, so counted as 0: luck"]),
        ("1-6", ["always −5", "1-6 can never be above 0"]),
        ("4 / (d2 - 1)", ["0 to 4, mean 2", "A division by 0 counts as 0"]),
        ("100d1000kh50", ["50 to 50000. Too large for exact odds."]),
        ("12", []),
    ],
)
def test_what_the_field_says(text, words):
    help = help_for(text, SCOPE)
    assert [it for it in (help.said, *help.warnings, help.note) if it] == words


@pytest.mark.parametrize(
    ("text", "offered"),
    [
        ("d6 + r", (5, ("rank", "reaction"))),
        ("2*(Iron w", (3, ("iron will",))),
        ("d20 under ar", (10, ("armor",))),
        ("ОМ", (0, ("ОМ Ловкости",))),
        *((text, None) for text in ("rank", "2d", "d6", "3d6!d", "4d6k", "d6 + ")),
    ],
)
def test_completion(text, offered):
    assert completion(text, len(text), SCOPE) == offered


def test_russian_is_only_shown_and_an_edit_keeps_the_names_that_were_stored(qtbot):
    line = FormulaLine("", lambda: SCOPE)
    qtbot.addWidget(line)
    with speaking("ru"):
        line.put("max(2d6,  rank) + reaction + dexterity_primary")
    # This sheet has a stat that is called as Reaction is in Russian.
    assert line.edit.text() == "макс(2к6,  ранг) + reaction + ОМ Ловкости"
    assert line.get() == "max(2d6,  rank) + reaction + dexterity_primary"
    line.edit.setText(line.edit.text() + " + 1")
    assert line.get() == "макс(2к6,  rank) + reaction + dexterity_primary + 1"


def test_in_a_fight_it_completes_and_leaves_enter_and_escape_alone(open_app):
    app = open_app(scenario=BEGUN)
    app.keys("U 4 D")
    assert card() is None
    app.type("2d4k")
    assert card().quoted == ("2d4", "k", "")
    app.type("h + ra")
    app.keys("Tab")
    assert (QApplication.focusWidget().text(), said()) == ("2d4kh + rank", "4 to 7, mean 6.1")
    shown = card()
    app.keys("Esc")
    assert not shown.isVisible()
    app.keys("D Enter")
    assert "+ rank 3)" in app.log
