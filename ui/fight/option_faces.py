"""An option as a button, or as a card with its odds."""

from gm_assistant.rules.core.answers import Option
from gm_assistant.services.session.composing import Outlook, Plan
from gm_assistant.text.catalog import tr
from gm_assistant.text.percent import percent
from gm_assistant.text.sentences import reasons_text, say
from ui.theme.look import px
from ui.widgets.buttons import Face, size_of


def card_widths(faces: list[Face], room: int) -> list[int]:
    """Equal if they can be. To stay on one line they cut their notes short."""
    across, needs = min(len(faces), 4), [size_of(face).width() for face in faces]
    room -= px(6) * (across - 1)
    if max(needs) > room // across and len(faces) == across:
        if sum(needs) > room:
            needs = [size_of(face._replace(note="")).width() for face in faces]
        if sum(needs) <= room * 1.15:
            return [need * room // sum(needs) for need in needs]
    return [max(size_of(face).width(), room // across) for face in faces]


def option_face(option: Option, plan: Plan | None, outlook: Outlook, as_card: bool) -> Face:
    reasons = [*option.reasons, *(plan.reasons if plan else ())]
    note, figure = say(option.note), "–" if as_card else ""
    if odds := outlook.odds:
        figure = percent(odds.hit)
        chances = tr("fight.fells", chance=percent(odds.down))
        note = f"{chances}\n{note}" if note else chances
    if as_card:
        note += "\n" * (1 - note.count("\n"))
    return Face(say(option.label), option.key, "plain", bool(reasons), note, figure, reasons_text(reasons))
