import base64
import json
import struct

import pytest
from PySide6.QtCore import QBuffer
from PySide6.QtGui import QImage

from gm_assistant import systems
from gm_assistant.formats.files import BadFile
from gm_assistant.formats.map_files import parse_vtt, read_map
from gm_assistant.formats.pictures import picture_of
from gm_assistant.rules.core import limits
from tests.formats.rosters.test_round_trip import read_back
from ui.cli.main import main


def picture(kind="PNG", quality=-1, size=(80, 60), format=QImage.Format.Format_RGB32):
    image, buffer = QImage(*size, format), QBuffer()
    image.fill(0x80336699)
    assert image.save(buffer, kind, quality)
    return bytes(buffer.data())


def line(*points):
    return [{"x": x, "y": y} for x, y in points]


def vtt(**changes):
    """8 by 6, cut from a larger canvas at (10, 20)."""
    document = {
        "format": 0.3,
        "resolution": {"map_origin": line((10, 20))[0], "map_size": line((8, 6))[0], "pixels_per_grid": 11},
        "line_of_sight": [line((14, 20), (14, 22), (14, 22)), line((1, 1), (2, 1)), line((9, 25), (19, 25))],
        "objects_line_of_sight": [line((16, 21), (17, 21))],
        "portals": [
            {"bounds": line((14, 22), (14, 23)), "closed": True},
            {"bounds": line((14, 23), (14, 25)), "closed": False},
            {"bounds": line((1, 1), (1, 2)), "closed": True},
        ],
        "image": base64.b64encode(picture()).decode(),
    }
    return json.dumps(document | changes, indent=1).encode()


def test_a_cropped_map_keeps_what_lies_on_its_picture():
    map, image, notes = parse_vtt(vtt(), "Crypt")
    assert (map.name, map.width, map.height, map.picture.width, image) == ("Crypt", 8, 6, 80, picture())
    assert map.walls == (((4, 0), (4, 2)), ((-1, 5), (9, 5)), ((6, 1), (7, 1)))
    assert [(it.points, it.kind) for it in map.doors] == [
        (((4, 2), (4, 3)), "door"),
        (((4, 3), (4, 5)), "window"),
    ]
    assert [note[-2] for note in notes] == ["3", "1"]


def test_it_reads_the_same_however_it_was_saved():
    text, image = vtt().decode(), base64.encodebytes(picture()).decode()
    saved = [text.encode("utf-8-sig"), text.replace("\n", "\r\n").encode("utf-16"), vtt(image=image)]
    saved.append(vtt(image="data:image/png;base64," + image))
    assert all(parse_vtt(data, "") == parse_vtt(vtt(), "") for data in saved)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (lambda: b"", "empty"),
        (lambda: b"PK\3\4", "not a map"),
        (lambda: b'{"name": "package"}', "not a map"),
        (lambda: vtt().replace(b":", b";", 1), "line 2"),
        (lambda: vtt()[:-2] + b",}", "damaged at line"),
        (lambda: vtt(image="%%%"), "picture is damaged"),
        (lambda: vtt(image=base64.b64encode(picture()[:-20]).decode()), "picture is cut off"),
        (lambda: vtt(image=base64.b64encode(b"GIF89a").decode()), "not PNG, JPEG or WebP"),
        (lambda: vtt(resolution={"map_size": {"x": 0, "y": 1}}), "too small: 0 by 1 squares"),
        (lambda: vtt(resolution={"map_size": {"x": 10_001, "y": 6}}), "too large: 10001 by 6 squares"),
        (lambda: vtt(resolution={"map_size": {"x": 8, "y": 10_001}}), "too large: 8 by 10001 squares"),
        (lambda: vtt(line_of_sight=[line((11, 21), (float("nan"), 1))]), r"line_of_sight\[1\]\[2\].x"),
        (lambda: vtt(line_of_sight=[line((11, 21), (12, 21)) * 10_001]), f"{limits.SEGMENTS} segments"),
    ],
)
def test_a_refusal_names_the_cause(data, cause):
    with pytest.raises(BadFile, match=cause):
        parse_vtt(data(), "")


def test_a_file_that_is_cut_off_anywhere_says_so():
    data = vtt()
    for end in range(1, len(data), 3):
        with pytest.raises(BadFile, match="cut off"):
            parse_vtt(data[:end], "")


@pytest.mark.parametrize(
    "how",
    [("PNG",), ("JPEG",), ("WEBP", 50), ("WEBP", 100), ("WEBP", 50, (80, 60), QImage.Format.Format_ARGB32)],
)
def test_a_picture_gives_its_size_and_a_cut_one_is_refused(qapp, tmp_path, how):
    data, path = picture(*how), tmp_path / "Cave.dd2vtt"
    path.write_bytes(data)
    map = read_map(path).map
    assert (map.width, map.height, map.picture.width, map.picture.height) == (48, 36, 80, 60)
    with pytest.raises(BadFile, match="cut off"):
        picture_of(data[:-14])


def test_limits_of_pixels_and_bytes(tmp_path, monkeypatch):
    def sized(width, height):
        return picture()[:16] + struct.pack(">II", width, height) + picture()[24:]

    assert picture_of(sized(12_000, 7_000)).height == 7_000
    with pytest.raises(BadFile, match="20000 × 20000"):
        picture_of(sized(20_000, 20_000))
    monkeypatch.setattr(limits, "MAP_FILE_BYTES", 2**20)
    (tmp_path / "big").write_bytes(b"{" * (2**20 + 1))
    with pytest.raises(BadFile, match="1 MB"):
        read_map(tmp_path / "big")


def test_measure_reads_the_file_beside_the_scenario(tmp_path, capsys):
    (tmp_path / "crypt.uvtt").write_bytes(vtt())
    (tmp_path / "fight.toml").write_text(
        """system = "irn"
        map.file = "crypt.uvtt"
        characters = [
          { name = "Anna", side = "party", life = 9, at = [2, 1] },
          { name = "Rat", side = "foes", life = 9, at = [2, 4], base = 2 },
          { name = "Ghost", side = "foes", life = 9 },
        ]
        steps = [{ do = "place", actor = "Rat", at = [6, 1] }]""",
        "utf-8",
    )
    assert main(["measure", str(tmp_path / "fight.toml"), "--json"]) == 0
    pair = {"distance": 2.5, "sight": False, "cover": False}
    assert json.loads(capsys.readouterr().out) == {
        "map": {"width": 8, "height": 6, "walls": 3, "doors": 2},
        "pairs": [{"from": "Anna", "to": "Rat", **pair}, {"from": "Rat", "to": "Anna", **pair}],
    }


@pytest.mark.parametrize("suffix", ["csv", "xlsx", "toml"])
def test_a_base_a_range_and_an_area_go_through_a_roster(tmp_path, suffix):
    irn, spell = systems.get("irn"), {"name": "Gale", "range": 7.5, "area": {"shape": "cone", "size": 3}}
    sheets = [
        irn.ruleset.sheet_type(name="Anna", life=9, base=1.6, skills=[{"name": "Bow", "range": 15}]),
        irn.ruleset.sheet_type(name="Ogre", life=9, base="large", spells=[spell]),
    ]
    assert read_back(tmp_path, irn, sheets, suffix) == sheets
