"""The page's own files. They are listed beforehand, so no request names a path on the disk."""

import html
import json
import re
from functools import cache
from importlib import resources

from gm_assistant.text.catalog import section

# Not from `mimetypes`, which on Windows reads the registry, where .js may be plain text.
_TYPES = {"js": "text/javascript", "css": "text/css", "svg": "image/svg+xml"}
_BLANK = re.compile(r"\{\{(\w+)\}\}")


@cache
def words(language: str) -> dict[str, str]:
    return {key: both[language == "ru"] for key, both in section("phone_page").items()}


class Files:
    def __init__(self) -> None:
        folder = resources.files("ui.web") / "page"
        self._index = (folder / "index.html").read_text("utf-8")
        self.parts = {
            file.name: (kind, file.read_bytes())
            for file in folder.iterdir()
            if (kind := _TYPES.get(file.name.rpartition(".")[2]))
        }

    def index(self, language: str) -> str:
        blanks = {"language": language, "words": json.dumps(words(language), ensure_ascii=False)}
        return _BLANK.sub(lambda found: html.escape(blanks[found[1]]), self._index)
