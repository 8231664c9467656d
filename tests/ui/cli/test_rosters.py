import json
import os
import subprocess
import sys

import pytest

from gm_assistant.services.campaign import Campaign
from tests.formats.rosters.support import SAMPLES, SCENARIOS

IRN, ANIMA = SAMPLES / "irn-roster.csv", SAMPLES / "anima-roster.csv"


def names(path):
    with Campaign.open(path, writer=False) as campaign:
        return [entry.name for entry in campaign.roster.entries()]


def test_without_a_campaign_it_only_previews(run, tmp_path):
    code, out, err = run("import", IRN)
    assert (code, err, list(tmp_path.iterdir())) == (0, "", [])
    assert "Ratibor" in out and "Irn: 3 sheets read" in out


def test_json_has_the_fields_of_a_scenario_and_warnings_go_elsewhere(run, tmp_path):
    (tmp_path / "a.csv").write_text(ANIMA.read_text().replace("3/5", "Varies/5"))
    code, out, err = run("import", "a.csv", "--json")
    wraith = json.loads(out)[2]
    assert (code, wraith["recovery"], wraith["max_ap"], wraith["powers"]) == (
        0,
        3,
        5,
        ["intangible", "stealth"],
    )
    assert err.startswith("a.csv: warning: row 4, AP: Wraith: “Varies/5”")


@pytest.mark.parametrize("suffix", ["toml", "csv", "tsv", "xlsx"])
@pytest.mark.parametrize("sample", [IRN, ANIMA])
def test_in_and_out_again(run, sample, suffix):
    _, before, _ = run("import", sample, "--campaign", "a.db", "--json")
    assert run("export", "a.db", f"out.{suffix}")[0] == 0
    _, after, _ = run("import", f"out.{suffix}", "--json")
    assert json.loads(after) == sorted(json.loads(before), key=lambda sheet: sheet["name"])


def test_importing_twice(run, tmp_path):
    run("import", IRN, "--campaign", "a.db")
    assert "skipped: Ratibor, Vedana, Orc" in run("import", IRN, "--campaign", "a.db")[2]
    assert len(names(tmp_path / "a.db")) == 3
    run("import", IRN, "--campaign", "a.db", "--existing", "add")
    assert len(names(tmp_path / "a.db")) == 6


def test_one_bad_row_stores_nothing(run, tmp_path):
    (tmp_path / "a.csv").write_text("Name,Life\nElf,4\nOrc,many")
    code, _, err = run("import", "a.csv", "--campaign", "a.db")
    assert (code, (tmp_path / "a.db").exists()) == (2, False)
    assert "a.csv: error: row 3, Life: Orc" in err


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (("import", ANIMA, "--campaign", "a.db"), "this file is for Anima"),
        (("import", "none.csv"), "no such file"),
        (("export", "a.db", "out.doc"), "must end in one of"),
        (("export", "a.db", "none/out.csv"), "cannot be written"),
        (("export", "a.db", "out.md"), "has been played"),
        (("export", "none.db", "out.csv"), "no campaign"),
    ],
)
def test_what_cannot_be_done_exits_2(run, words, cause):
    run("import", IRN, "--campaign", "a.db")
    code, out, err = run(*words)
    assert (code, out) == (2, "")
    assert cause in err


def test_the_log_in_both_versions(run, tmp_path):
    run("play", SCENARIOS / "irn" / "irns.toml", "--campaign", "a.db")
    run("export", "a.db", "gm.md")
    run("export", "a.db", "players.md", "--players")
    assert "(IRN-" in (tmp_path / "gm.md").read_text("utf-8")
    assert "(IRN-" not in (tmp_path / "players.md").read_text("utf-8")


def test_csv_loads_no_heavy_library_and_pdf_needs_no_display(tmp_path):
    script = f"""
import sys
from ui.cli.main import main
main(["import", {str(IRN)!r}, "--campaign", "a.db"])
main(["export", "a.db", "out.csv"])
assert not {{"PySide6", "openpyxl", "defusedxml"}} & set(sys.modules)
sys.exit(main(["export", "a.db", "out.pdf"]))
"""
    screenless = {key: it for key, it in os.environ.items() if key not in ("DISPLAY", "QT_QPA_PLATFORM")}
    done = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, env=screenless, capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
    assert (tmp_path / "out.pdf").read_bytes().count(b"/Type /Page\n") == 3


def test_a_guess_names_the_flag_that_overrules_it(run, tmp_path):
    (tmp_path / "a.csv").write_bytes("Name;HP\nKočka;5".encode("cp1250"))
    assert "--encoding" in run("import", "a.csv")[2]
    code, out, err = run("import", "a.csv", "--json", "--encoding", "cp1250")
    assert (code, json.loads(out)[0]["name"], err) == (0, "Kočka", "")
    assert "Attack, Damage, Defense" in run("import", "a.csv", "--system", "anima")[2]
    assert run("import", "a.csv", "--system", "chess")[0] == 2


def test_printing_warns_of_letters_that_no_font_has(qapp, run, tmp_path):
    (tmp_path / "a.csv").write_text("Name,Life\nOwl \U00017000,5", "utf-8")
    run("import", "a.csv", "--campaign", "a.db")
    code, _, err = run("export", "a.db", "a.pdf", "--now")
    assert code == 0 and "printed as boxes" in err
