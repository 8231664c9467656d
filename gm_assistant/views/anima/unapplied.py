"""What the cards say and the app does not do, shown where it may matter (ANI-38)."""

from collections.abc import Iterable, Sequence
from textwrap import shorten
from typing import Any

from gm_assistant.rules.anima.sheet import STATES, Ability, Adjustment, Card
from gm_assistant.rules.anima.state import AnimaCombatant, AnimaFight
from gm_assistant.rules.core.answers import Option
from gm_assistant.text.catalog import tr
from gm_assistant.views.anima.sheets import term
from gm_assistant.views.core.form import Form

_FOLDED = 130  # characters of a passive that show until the GM unfolds it
_KEYS = {"damage": "Shift+D", "armor": "Shift+B", "difficulty": "Shift+E"}
_QUOTED = 2  # more passives than this are only named until then


def passives(one: AnimaCombatant) -> list[Card]:
    return [card for card in one.hand if card.scope != "party" and card.not_applied]


def _line(one: AnimaCombatant, entry: Ability | Card, whole: bool) -> str:
    text = " ".join(entry.not_applied)
    text = text if whole else shorten(text[: _FOLDED * 2], _FOLDED, placeholder="…")
    return tr("anima_cards.not_applied_of", name=one.name, card=entry.name, text=text)


def _names(bearers: Iterable[AnimaCombatant], *, table_only: bool) -> str:
    own = {
        one.name: [it.name for it in passives(one) if it.scope == "table" or not table_only]
        for one in bearers
    }
    names = "; ".join(f"{name}: {', '.join(cards)}" for name, cards in own.items() if cards)
    return shorten(names, 400, placeholder="…")


def remark_sides(form: Form, fight: AnimaFight) -> None:
    """The rules only keep a side's own cards."""
    if names := [f"{side}: {card.name}" for side, cards in fight.side_cards.items() for card in cards]:
        form.remark(tr("anima_cards.may_matter", names=shorten("; ".join(names), 300, placeholder="…")))


def remark_names(form: Form, bearers: Iterable[AnimaCombatant], *, table_only: bool = False) -> None:
    if names := _names(bearers, table_only=table_only):
        form.remark(tr("anima_cards.may_matter", names=names))


def remark_ability(form: Form, one: AnimaCombatant, ability: Ability | None) -> None:
    if ability and ability.not_applied:
        form.remark(_line(one, ability, whole=True))


def remark(form: Form, fight: AnimaFight, parties: Sequence[AnimaCombatant]) -> None:
    """The passives of those involved, and by name those of bystanders that may reach them."""
    involved = {one.id: one for one in parties}
    cards = [(one, card) for one in involved.values() for card in passives(one)]
    unfolded = bool(form.picked("adjust"))
    if len(cards) > _QUOTED and not unfolded:
        form.remark(tr("anima_cards.not_applied", text=_names(involved.values(), table_only=False)))
    else:
        for one, card in cards:
            form.remark(_line(one, card, whole=unfolded))
    remark_names(form, (one for one in fight.standing() if one.id not in involved), table_only=True)
    remark_sides(form, fight)


def adjustment(form: Form, one: AnimaCombatant, ability: Ability | None) -> dict[str, Any]:
    """The command's `adjust`, if the GM unfolds it or kept one from an earlier use."""
    name = ability.name if ability else ""
    kept = one.adjustments.get(name)
    if not form.flag("adjust", tr("anima_cards.adjust"), kept is not None, key="Shift+A"):
        return {}
    was, strikes = kept or Adjustment(), not ability or ability.action != "effect"

    def number(field: str, hint: str) -> object:
        title = tr(f"anima_cards.adjust_{field}")
        return form.number(
            f"adjust_{field}:{name}", title, getattr(was, field) or None, empty=hint, key=_KEYS.get(field, "")
        )

    fields = {"damage": number("damage", "±0") or 0}
    if strikes:
        fields["armor"] = number("armor", "±0") or 0
    fields["difficulty"] = number("difficulty", "–")
    if fields["difficulty"] is not None or was.state:
        states = [Option(None, "–"), *(Option(it, term(it)) for it in STATES)]
        fields["state"] = form.option(f"adjust_state:{name}", tr("anima_play.state"), states, was.state)
        if fields["state"]:
            fields["level"] = number("level", "1") or 1
    if strikes:
        fields["harmless"] = form.flag(
            f"adjust_harmless:{name}", tr("anima_cards.harmless"), was.harmless, key="Shift+N"
        )
    fields["keep"] = form.flag(f"adjust_keep:{name}", tr("anima_cards.keep"), kept is not None, key="Shift+L")
    return {"adjust": fields}
