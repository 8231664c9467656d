"""The stored format changes only with its version, and never loses what an older one stored."""

import hashlib
import tempfile
from pathlib import Path

import pytest

from database.format import VERSION
from tests.compatibility import phrases
from tests.compatibility.releases import KEPT, RELEASES, run_in, unpack
from tests.compatibility.shapes import shapes_text

HOW = "The stored format has changed: see 'Changing the format' in docs/storage.md."
# Fields of older formats that a migration renames, or gives another default.
MIGRATED = ()
# Of each released format's lines in phrases.txt.
DIGESTS = {1: "b1d013a7e8cd19f8"}


def kept_shapes(version):
    return (KEPT / f"shapes-v{version}.txt").read_text("utf-8")


def defaults(text):
    return {line.partition(": ")[0]: line.partition(" = ")[2] for line in text.splitlines()}


def test_the_payloads_have_the_shapes_kept_for_this_version():
    assert shapes_text().splitlines() == kept_shapes(VERSION).splitlines(), HOW


@pytest.mark.parametrize("version", range(1, VERSION))
def test_every_older_field_keeps_its_name_and_default_or_is_migrated(version):
    old, now = defaults(kept_shapes(version)), defaults(shapes_text())
    changed = [path for path, default in old.items() if path not in now or default not in ("", now[path])]
    required = [path for path, default in now.items() if not default and path not in old]
    # A new field of an old object needs a default, since no stored object has it.
    required = [path for path in required if not path.endswith("[]") and path.rpartition(".")[0] in old]
    assert [path for path in changed + required if not path.startswith(MIGRATED)] == []


@pytest.mark.parametrize("commit", RELEASES)
def test_a_releases_kept_shapes_are_those_of_its_code(commit):
    with tempfile.TemporaryDirectory() as folder:
        run_in(unpack(commit, folder), "shapes.py", Path(folder) / "shapes.txt")
        assert (Path(folder) / "shapes.txt").read_text("utf-8") == kept_shapes(RELEASES[commit])


def test_every_phrase_that_a_step_can_store_is_listed():
    assert sorted(phrases.present_phrases().keys() - {it.key for it in phrases.kept_phrases()}) == [], HOW


def test_every_listed_phrase_is_still_worded_from_the_values_that_were_stored():
    kept = phrases.kept_phrases()
    assert [it.key for it in kept if not phrases.templates_of(it.kind, it.key)] == []
    assert [it.key for it in kept if phrases.values_needed(it.kind, it.key) - it.values] == []


@pytest.mark.parametrize("version", set(RELEASES.values()))
def test_the_list_of_phrases_only_grows(version):
    lines = "\n".join(str(it) for it in phrases.kept_phrases() if it.version == version)
    assert hashlib.sha256(lines.encode()).hexdigest()[:16] == DIGESTS[version]
