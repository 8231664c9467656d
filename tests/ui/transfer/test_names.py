from pathlib import Path

import pytest

from tests.ui.transfer.test_saving import saving_as
from ui.desk import new_campaign_file
from ui.transfer.paths import path_to_save
from ui.widgets.finder import Find, Finder


@pytest.mark.parametrize("name", ["Гл. 2", "v1.5", "plain"])
def test_a_dot_in_a_name_starts_no_extension(parent, answering, tmp_path, name):
    answering(*[saving_as(tmp_path / name)] * 2, saving_as(tmp_path / f"{name}.DB"))
    assert path_to_save(parent, "", name, (".pdf",)).name == f"{name}.pdf"
    assert new_campaign_file(parent, Path(name)).name == f"{name}.gmcampaign"
    assert new_campaign_file(parent, Path(name)).name == f"{name}.DB"


def test_the_finder_is_blind_to_accents(qtbot, parent):
    finder = Finder(parent, "", [Find(name, "", print) for name in ("Melodie", "Élodie", "Zombie")])
    qtbot.keyClicks(finder.focusWidget(), "elodie")
    assert [find.name for find in finder.shown] == ["Élodie", "Melodie"]
