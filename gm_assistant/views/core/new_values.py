"""Setting a number that has a present value: `7` is the new value, and `-2` or `+50` changes it."""

from collections.abc import Callable
from typing import NamedTuple

from gm_assistant.rules.core.events import Refused, meaningless
from gm_assistant.rules.core.model import MINUS_SIGNS, Model, Whole
from gm_assistant.text.catalog import formatted, tr
from gm_assistant.views.core.form import Form


class Present(NamedTuple):
    """A number as it stands, and the bounds that the rules keep it in."""

    label: str
    value: int | None
    lowest: int | None = 0
    highest: int | None = None


class _Number(Model):
    value: Whole


def whole(text: str) -> int:
    return _Number.model_validate({"value": text}).value


def changed(present: int, typed: str, read: Callable[[str], int] = whole) -> int:
    """`=-2` is minus two itself. Raises `ValidationError`."""
    typed = typed.strip().translate(MINUS_SIGNS)
    if typed.startswith("+"):
        return present + read(typed[1:])
    if typed.startswith("-"):
        return present - read(typed[1:])
    return read(typed.removeprefix("="))


def new_value(form: Form, name: str, title: str, present: Present, default: int | None = None) -> int:
    typed = form.number(name, title, default, required=True, hint=_hint(present), signed=True)
    return shown_result(form, present, typed or "")


def shown_result(form: Form, present: Present, typed: str, read: Callable[[str], int] = whole) -> int:
    """What was typed comes to this, which the form says before the step is taken."""
    if not typed.translate(MINUS_SIGNS).strip("=+- "):
        form.remark(tr("tools.change_hint"))
        raise Refused([meaningless("tools.sign_alone", "")] if typed else [])
    wanted = value = changed(present.value or 0, typed, read)
    if present.lowest is not None:
        value = max(value, present.lowest)
    if present.highest is not None:
        value = min(value, present.highest)
    was = "–" if present.value is None else formatted(present.value)
    phrase = "tools.becomes" if value == wanted else "tools.stops_at"
    form.remark(tr(phrase, what=present.label, was=was, value=value, wanted=wanted))
    return value


def _hint(present: Present) -> str:
    if present.value is None:
        return ""
    return str(present.value) if present.highest is None else f"{present.value} / {present.highest}"
