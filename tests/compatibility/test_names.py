"""No public name or argument of a release is lost."""

import runpy
from importlib import import_module
from random import Random

import griffe
import pytest

from gm_assistant import moved, systems
from gm_assistant.rules.core.answers import ScriptedAnswers
from gm_assistant.services.viewers.player_view import player_view
from tests.compatibility.releases import RELEASES, ROOT, unpack

PACKAGES = ("gm_assistant", "database")


@pytest.fixture(scope="module", params=RELEASES)
def release(request, tmp_path_factory):
    return unpack(request.param, tmp_path_factory.mktemp("release"))


def loaded(tree):
    loader = griffe.GriffeLoader(search_paths=[tree], allow_inspection=False)
    return {name: loader.load(name, try_relative_path=False) for name in PACKAGES}


def losses(release, tree):
    old, new = loaded(release), loaded(tree)
    # griffe reads the source, and so cannot see the importer that forwards these.
    for was, now in moved.MODULES.items():
        parent, _, name = was.removeprefix("gm_assistant.").rpartition(".")
        holder = new["gm_assistant"][parent] if parent else new["gm_assistant"]
        holder.set_member(name, griffe.Alias(name, now, parent=holder))
    found = (it for name in PACKAGES for it in griffe.find_breaking_changes(old[name], new[name]))
    return sorted({f"{it.obj.path}: {it.kind.value}" for it in found if not _is_harmless(it)})


def _is_harmless(breakage):
    """A constant may take a new value, and an attribute may become a property or an alias of a class."""
    kind = breakage.kind
    if kind is griffe.BreakageKind.OBJECT_CHANGED_KIND:
        return griffe.Kind.ATTRIBUTE in (breakage.old_value, breakage.new_value)
    return kind is griffe.BreakageKind.ATTRIBUTE_CHANGED_VALUE


def test_no_name_or_argument_is_lost(release):
    assert losses(release, ROOT) == []


def test_a_lost_name_or_argument_would_be_noticed(release, tmp_path):
    later = unpack(next(iter(RELEASES)), tmp_path)
    file = later / "gm_assistant/services/campaign.py"
    source = (
        file.read_text("utf-8").replace("def rename(", "def retitle(").replace("writer: bool", "rw: bool")
    )
    file.write_text(source, "utf-8")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(moved, "MODULES", {})
        assert losses(release, later) == [
            "gm_assistant.services.campaign.Campaign.open: Parameter was removed",
            "gm_assistant.services.campaign.Campaign.rename: Public object was removed",
        ]


def test_every_released_name_can_be_imported(release):
    def missing(module):
        imported = import_module(module.path)
        for name, member in module.members.items():
            if member.is_alias or name.startswith("_"):
                continue
            if member.is_module:
                yield from missing(member)
            elif not hasattr(imported, name):
                yield member.path

    assert [path for package in loaded(release).values() for path in missing(package)] == []


def test_a_system_written_for_the_release_still_plays(release, tmp_path, monkeypatch):
    from gm_assistant.services.scenarios import set_up

    from gm_assistant.formats.scenario import parse_scenario
    from gm_assistant.services.campaign import Campaign

    monkeypatch.setattr(systems, "_systems", dict(systems._systems))
    brawl = runpy.run_path(str(release / "tests/contract/brawl.py"), run_name=__name__)
    brawl["register"]()
    with Campaign.create(tmp_path / "brawl.db", "brawl", "") as campaign:
        play = set_up(campaign, parse_scenario(brawl["SCENARIO"]), "")
        for command in (brawl["Bell"](), brawl["Jab"](actor="Ann", target="Bosun")):
            play.do(command, ScriptedAnswers(Random(0)))
        assert play.snapshot()["who"]["Bosun"] == {"life": 10}
        assert [line.text for line in player_view(play).last] == ["Ann jabs Bosun"]
