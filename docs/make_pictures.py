"""Takes the manual's pictures in the real window: `python -m docs.make_pictures [SCENE...]`.

A scene is a module of `docs/scenes` with a function `take(language)`.
"""

import os
import sys
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtWidgets import QApplication

from gm_assistant.text.catalog import LANGUAGES, set_language

if __name__ == "__main__":
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    application = QApplication([])
    scenes = sys.argv[1:] or sorted(file.stem for file in Path(__file__).with_name("scenes").glob("*.py"))
    for scene in scenes:
        for code in LANGUAGES:
            with TemporaryDirectory() as home:
                os.environ["GM_ASSISTANT_HOME"] = home
                set_language(code)
                import_module(f"docs.scenes.{scene}").take(code)
