"""Writes down the present format, for as long as no release stores it.

    python -m tests.compatibility.keep              its shapes and phrases
    python -m tests.compatibility.keep campaigns    those, and a campaign of each system

With a release's commit after `campaigns`, that release's own code makes its shapes and campaigns.
"""

import sys
import tempfile

from database.format import VERSION
from tests.compatibility import phrases
from tests.compatibility.releases import KEPT, RELEASES, ROOT, run_in, unpack
from tests.compatibility.shapes import shapes_text


def keep_present_format():
    if VERSION in RELEASES.values():
        sys.exit(f"Format {VERSION} is released. Add a migration first: see docs/storage.md.")
    (KEPT / f"shapes-v{VERSION}.txt").write_text(shapes_text(), "utf-8", newline="\n")
    kept = [it for it in phrases.kept_phrases() if it.version < VERSION]
    known = {it.key for it in kept}
    for key, kind in sorted(phrases.present_phrases().items()):
        if key not in known:
            kept.append(phrases.Phrase(VERSION, kind, key, phrases.values_needed(kind, key)))
    phrases.LIST.write_text("".join(f"{it}\n" for it in kept), "utf-8", newline="\n")


def make_campaigns(tree, version):
    events = [it.key for it in phrases.kept_phrases() if it.kind == "event" and it.version <= version]
    run_in(tree, "make_campaigns.py", KEPT, *events)


def main(words):
    if words[1:]:
        version = RELEASES[words[1]]
        with tempfile.TemporaryDirectory() as folder:
            run_in(unpack(words[1], folder), "shapes.py", KEPT / f"shapes-v{version}.txt")
            make_campaigns(folder, version)
        return
    keep_present_format()
    if words:
        make_campaigns(ROOT, VERSION)


if __name__ == "__main__":
    main(sys.argv[1:])
