import ntpath
from pathlib import PureWindowsPath

import pytest

from gm_assistant.services.campaign import SUFFIX, Campaign
from gm_assistant.services.storage.preferences import fit_for_file, free_campaign_path

is_reserved = getattr(ntpath, "isreserved", lambda name: PureWindowsPath(name).is_reserved())


@pytest.mark.parametrize(
    "title",
    ["Aux. forces", "CON", "nul.txt", " .prn . x", "Com1", "LPT¹.", "conout$", "aux" + " " * 60 + "x"],
)
def test_a_title_that_windows_takes_for_a_device_gets_a_file(title):
    for _ in range(2):
        path = free_campaign_path(title, SUFFIX)
        assert not is_reserved(path.name)
        with Campaign.create(path, "irn", title) as campaign:
            assert campaign.title == title


@pytest.mark.parametrize("name", ["Auxiliaries", "Aux forces", "Conan. Part 2", "COM10", "The con"])
def test_other_names_stay_as_they_are(name):
    assert fit_for_file(name) == name
