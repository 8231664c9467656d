"""Using, wearing and handing over items, and the party's bag (IRN-37)."""

from collections.abc import Callable, Sequence
from functools import partial

from gm_assistant.rules.core.answers import Option
from gm_assistant.rules.core.commands import Command
from gm_assistant.rules.core.sheet import named
from gm_assistant.rules.irn import commands
from gm_assistant.rules.irn.costs import check_cost
from gm_assistant.rules.irn.sheet import Item
from gm_assistant.rules.irn.state import IrnCombatant, IrnFight
from gm_assistant.text.catalog import tr
from gm_assistant.views.core.finding import OFFERED, matching
from gm_assistant.views.core.form import Action, Form
from gm_assistant.views.core.tracker import Fact, Section
from gm_assistant.views.irn import map_picks
from gm_assistant.views.irn.actions import aim_power, pick_dodging
from gm_assistant.views.irn.prices import price_tag
from gm_assistant.views.irn.sheets import item_text, thing_text

_Plan = Callable[[IrnFight, IrnCombatant, Form], Command]


def item_actions(fight: IrnFight, one: IrnCombatant) -> list[Action]:
    """Only those that there is something to do with."""
    plans: list[tuple[str, str, _Plan, object]] = [
        ("use", "T", _use, any(item.use for item in one.items)),
        ("wear", "V", _wear, any(map(_is_wearable, one.items))),
        ("give", "G", _give, one.items and len(fight.who) > 1),
        ("stow", "B", _stow, one.items and fight.at_peace),
        ("take", "F", _take, fight.bag),
    ]
    return [
        Action(id, tr(f"irn_own.{id}"), key, partial(plan, fight, one), confirm=_confirm(id))
        for id, key, plan, offered in plans
        if offered
    ]


def _confirm(id: str) -> str:
    return tr("irn_own.wear_confirm") if id == "wear" else ""


def _is_wearable(item: Item) -> bool:
    return bool(
        item.worn or item.bonus or item.skill or ((item.inflicts or item.damage_type) and not item.use)
    )


def item_label(item: Item) -> str:
    return item.name if item.count == 1 else f"{item.name} ×{item.count}"


def items_section(title: str, items: Sequence[Item]) -> Section:
    return Section(
        title,
        tuple(Fact(item_label(item), item_text(item.model_copy(update={"count": 1}))) for item in items),
    )


def _pick(
    form: Form, items: Sequence[Item], key: str, option: Callable[[Item], Option] | None = None
) -> Item:
    """Of a long list, only what a few letters find is shown."""
    found = list(items)
    if len(items) > OFFERED:
        typed = form.search("find", tr("irn_own.find"), hint=tr("irn_own.condition_hint"))
        found = (
            (matching(typed, items, lambda item: item.name) or found)[:OFFERED] if typed else found[:OFFERED]
        )
        clicked = [item for item in items if item.name == form.picked("item") and not typed]
        found, key = found + [item for item in clicked if item not in found], ""
    options = [option(item) if option else Option(item.name, item_label(item)) for item in found]
    title = tr("irn_own.item" if key else "irn_own.which")
    return named(tuple(found), form.option("item", title, options, key=key))


def _use(fight: IrnFight, one: IrnCombatant, form: Form) -> Command:
    def priced(item: Item) -> Option:
        cost = item.power.cost
        return Option(item.name, item_label(item), "", tuple(check_cost(one, cost)), price_tag(one, cost))

    item = _pick(form, [item for item in one.items if item.use], "T", priced)
    targets = aim_power(fight, one, form, item.power)
    dodging = pick_dodging(fight, one, form, item.power, targets)
    aim = map_picks.aim(fight, one, form, item.power, targets)
    return commands.UseItem(actor=one.id, item=item.name, targets=targets, dodging=dodging, **aim)


def _wear(fight: IrnFight, one: IrnCombatant, form: Form) -> Command:
    def marked(item: Item) -> Option:
        return Option(item.name, f"{'☑' if item.worn else '☐'} {item.name}")

    item = _pick(form, sorted(filter(_is_wearable, one.items), key=lambda item: item.worn), "V", marked)
    change = tr("irn_own.takes_off" if item.worn else "irn_own.puts_on", item=item.name)
    form.tell(f"{change} {thing_text(item)}")
    return commands.Wear(actor=one.id, item=item.name, worn=not item.worn)


def _how_many(form: Form, item: Item, usual: int) -> object:
    if item.count == 1:
        return 1
    title = tr("irn_own.how_many")
    return form.number(f"count:{item.name}", title, empty=f"{usual} / {item.count}", key="F2") or usual


def _spare_first(items: Sequence[Item]) -> list[Item]:
    return sorted(items, key=lambda item: (item.worn, not item.use))


def _give(fight: IrnFight, one: IrnCombatant, form: Form) -> Command:
    item = _pick(form, _spare_first(one.items), "G")
    others = [other for other in fight.who.values() if other is not one]
    likely = next((other for other in others if other.side == one.side), others[0])
    target = form.target("target", tr("irn_own.to_whom"), likely.id, among=[other.id for other in others])
    fields = {"actor": one.id, "target": target, "item": item.name, "count": _how_many(form, item, 1)}
    return commands.Give.model_validate(fields)


def _stow(fight: IrnFight, one: IrnCombatant, form: Form) -> Command:
    item = _pick(form, _spare_first(one.items), "B")
    return commands.Stow.model_validate(
        {"actor": one.id, "item": item.name, "count": _how_many(form, item, 1)}
    )


def _take(fight: IrnFight, one: IrnCombatant, form: Form) -> Command:
    item = _pick(form, fight.bag, "F")
    form.tell(thing_text(item))
    actor = form.target("actor", tr("irn_own.to_whom"), one.id)
    return commands.Take.model_validate(
        {"actor": actor, "item": item.name, "count": _how_many(form, item, 1)}
    )
