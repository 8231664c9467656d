"""PyInstaller's recipe. `python3 run.py build` runs it, then finishes and tests the result."""

import os
import sys

sys.path[:0] = [SPECPATH, os.path.dirname(SPECPATH)]

import contents
import icons
import notices

from gm_assistant import __version__
from gm_assistant.services.campaign import SUFFIX
from launcher.supported import MACOS

found = Analysis(
    ["start.py"],
    pathex=[str(contents.ROOT)],
    hiddenimports=contents.own_modules(),
    datas=contents.own_data(),
    excludes=contents.UNUSED_MODULES,
)
binaries = contents.without_spare_system_libraries(list(filter(contents.is_used, found.binaries)))
data = list(filter(contents.is_used, found.datas))
scripts = found.scripts
if sys.platform == "linux":
    # This hook loads Qt at once, so a missing library would crash the app before it could name it.
    scripts = [script for script in scripts if script[0] != "pyi_rth_pyside6"]

licences = contents.WORK / "licences"
notices.write(licences, [*scripts, *found.pure, *binaries, *data])
modules = PYZ(found.pure)


def program(name, **options):
    return EXE(modules, scripts, exclude_binaries=True, name=name, **options)


def icon(name, image):
    (contents.WORK / name).write_bytes(image)
    return str(contents.WORK / name)


if sys.platform == "win32":
    # A Windows program has either a console or none, so the commands get a program of their own.
    ico = icon("icon.ico", icons.ico())
    programs = [program("GM Assistant", console=False, icon=ico), program("gm-assistant", icon=ico)]
else:
    programs = [program("gm-assistant", console=sys.platform != "darwin")]

# One folder, never one file: the LGPL wants the user to be able to replace Qt.
folder = COLLECT(*programs, binaries, data, name="gm-assistant")

if sys.platform == "darwin":
    BUNDLE(
        folder,
        Tree(str(licences), prefix="licences"),
        name="GM Assistant.app",
        icon=icon("icon.icns", icons.icns()),
        bundle_identifier="gm-assistant",
        version=__version__,
        info_plist={
            "NSHighResolutionCapable": True,
            "CFBundleLocalizations": ["en", "ru"],
            "LSMinimumSystemVersion": f"{MACOS}.0",
            "CFBundleDocumentTypes": [
                {
                    "CFBundleTypeName": "GM Assistant campaign",
                    "CFBundleTypeExtensions": [SUFFIX.removeprefix(".")],
                    "CFBundleTypeRole": "Editor",
                    "LSHandlerRank": "Owner",
                }
            ],
        },
    )
