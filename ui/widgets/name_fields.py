"""Fields that hold names: they complete what the campaign has, and point out what it lacks."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QLineEdit

from gm_assistant.formats.tables.cells import choice_of, choice_word
from gm_assistant.rules.core.model import fold
from gm_assistant.text import pairs
from gm_assistant.text.catalog import tr
from gm_assistant.text.problems import Problem
from gm_assistant.views.core.formula_help import Completion, Help, Scope
from ui.widgets.formula_field import FormulaHelper
from ui.widgets.parts import Line

Known = Callable[[], Sequence[str]]
_OFFERED, _LISTED = 5, 12
_LAST_NAME = re.compile(r"(?:.*[,;:])?[\s0-9]*", re.DOTALL)


class _NameHelper(FormulaHelper):
    def __init__(
        self, edit: QLineEdit, known: Callable[[str], Sequence[str]], several: bool, hint: str
    ) -> None:
        """`known` is given the text before the name that is being typed."""
        super().__init__(edit, lambda: Scope(False))
        self._known, self._several, self.hint = known, several, hint
        self.warnings: Callable[[], tuple[str, ...]] = tuple

    def advice(self, text: str, cursor: int) -> tuple[Help, Completion | None]:
        before = _LAST_NAME.match(text[:cursor]) if self._several else None
        at = before.end() if before else 0
        known, typed = self._known(text[:at]), fold(text[at:cursor])
        begun = [name for name in known if fold(name).startswith(typed)]
        if typed and begun and typed not in map(fold, known) and not text[cursor : cursor + 1].isalnum():
            return Help(), Completion(at, tuple(begun[:_OFFERED]))
        there = ", ".join(known[:_LISTED]) + ", …" * (len(known) > _LISTED)
        return Help(there and tr("roster.known_names", names=there), None, self.warnings(), self.hint), None


class NameLine(Line):
    """One name. With `lacking`, a phrase, one that is not known is pointed out, though it is stored."""

    several = False

    def __init__(
        self,
        title: str,
        known: Known,
        wide: int = 0,
        *,
        lacking: str = "",
        empty: str = "",
        prompt: str = "",
        hint: str = "",
    ) -> None:
        super().__init__(title, wide, empty=empty, prompt=prompt, hint=hint)
        self.helper = _NameHelper(self.edit, self._offered, self.several, hint if title else "")
        self.helper.warnings = self.lacks
        self._known, self._lacking = known, lacking
        self._value: object = None
        self._shown = ""
        self._on_entering: Sequence[str] = ()
        self._problems: list[Problem] = []
        self.edit.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        # Asked once, or the half-typed name that is stored meanwhile would be among the known ones.
        if event.type() == QEvent.Type.FocusIn:
            self._on_entering = self._known()
        elif event.type() == QEvent.Type.FocusOut and self._lacking and self.edit.isModified():
            self.blame(self._problems)
        return False

    def get(self) -> Any:
        """What was put stays as it is until it is edited, even a name with a comma in it."""
        text = self.edit.text()
        return self._value if text == self._shown else self.read(text.strip()) if text.strip() else None

    def put(self, value: Any) -> None:
        self._value = value or None
        self._shown = value if isinstance(value, str) else self.written(value) if value else ""
        super().put(self._shown)

    def read(self, text: str) -> object:
        """The text itself if it cannot be read."""
        return self.spelt(text)

    def written(self, value: Any) -> str:
        return str(value)

    def names(self) -> Iterable[str]:
        value = self.get()
        return ((value,) if not self.several else ()) if isinstance(value, str) else value or ()

    def spelt(self, name: str) -> str:
        """In the letter case that the campaign has it in."""
        if not self._lacking:
            return name
        known = self._known()
        return name if name in known else next((it for it in known if fold(it) == fold(name)), name)

    def blame(self, problems: list[Problem]) -> list[Problem]:
        self._problems = problems
        if problems and self.several and isinstance(self.get(), str):
            problems = [Problem((), self.helper.hint)]
        # While it is typed in, the card says so, and not of a name that is only half typed.
        elif not problems and not self.edit.hasFocus():
            problems = [Problem((), it) for it in self.lacks()]
        return super().blame(problems)

    def lacks(self) -> tuple[str, ...]:
        names = list(self.names()) if self._lacking else []
        known = set(map(fold, self._known())) if names else set()
        lacked = [name for name in names if not self.has(fold(name), known)]
        return (tr(self._lacking, name=", ".join(lacked)),) if lacked else ()

    def has(self, folded: str, known: set[str]) -> bool:
        return folded in known

    def _offered(self, before: str) -> Sequence[str]:
        return self._on_entering


class NamesLine(NameLine):
    several = True

    def read(self, text: str) -> object:
        return list(map(self.spelt, pairs.listed(text))) or None

    def written(self, value: Any) -> str:
        return ", ".join(value)


class AmountsLine(NameLine):
    """`mana 3, arrow`"""

    several = True

    def read(self, text: str) -> object:
        amounts = pairs.read_amounts(text)
        return text if amounts is None else {self.spelt(name): it for name, it in amounts.items()} or None

    def written(self, value: Any) -> str:
        return pairs.amounts_text(value)


class ChoicesLine(NameLine):
    """`fire: half, cold: none`"""

    several = True

    def __init__(self, title: str, known: Known, choices: tuple[str, ...], *, hint: str) -> None:
        super().__init__(title, known, hint=hint)
        self._choices = choices

    def read(self, text: str) -> object:
        chosen = pairs.read_choices(text, lambda word: choice_of(self._choices, word))
        return text if chosen is None else chosen or None

    def written(self, value: Any) -> str:
        return pairs.choices_text(value, self._word)

    def _word(self, choice: str) -> str:
        return choice_word(self._choices, choice)

    def _offered(self, before: str) -> Sequence[str]:
        return list(map(self._word, self._choices)) if before.rstrip().endswith(":") else self._on_entering
