"""The GM's tool that gives someone an item, or changes one that is there (GM-3)."""

from gm_assistant.rules.core.answers import Option
from gm_assistant.rules.core.commands import Command
from gm_assistant.rules.core.events import Refused, Word
from gm_assistant.rules.irn import commands
from gm_assistant.rules.irn.belongings import find
from gm_assistant.rules.irn.sheet import Item
from gm_assistant.rules.irn.state import IrnCombatant, IrnFight
from gm_assistant.text.catalog import tr
from gm_assistant.views.core.finding import OFFERED, matching
from gm_assistant.views.core.form import Form, FormulaUse
from gm_assistant.views.core.gm_tools import subject
from gm_assistant.views.core.new_values import Present, shown_result
from gm_assistant.views.irn.conditions import pick_bonus
from gm_assistant.views.irn.sheets import thing_text


def change_item(fight: IrnFight, actor: str, form: Form) -> Command:
    in_bag = fight.at_peace and form.flag("in_bag", tr("irn_own.in_the_bag"), not fight.who, key="F3")
    one: IrnCombatant | None = None if in_bag else subject(form, fight, actor)
    held = one.items if one else fight.bag
    name, known = _pick_item(fight, form, held)
    if not name:
        raise Refused([])
    has = find(held, name)
    item = known or Item(name=name)
    form.remark(thing_text(item))
    # A field holds what was typed for this item, and not for the one before.
    suffix = f":{known.name}" if known else ":"
    typed = form.number(f"count{suffix}", tr("irn_own.how_many"), empty="+1", key="F2", signed=True)
    fields = item.model_dump() | {"worn": bool(has and has.worn)}
    edits = form.flag("more", tr("irn_own.more"), key="F4")
    if edits:
        fields |= _what_it_does(form, item, one, suffix)
    usual = "+0" if has and edits else "+1"
    count = shown_result(form, Present(name, has.count if has else 0), typed or usual)
    holder = one.id if one else None
    if has and not count:
        return commands.RemoveItem(target=holder, item=name)
    changed = Item.model_validate(fields | {"count": count})
    if has:
        return commands.SetItem(target=holder, name=name, item=changed)
    return commands.AddItem(target=holder, item=changed)


def _pick_item(fight: IrnFight, form: Form, held: tuple[Item, ...]) -> tuple[str, Item | None]:
    """What is held comes first, then the library, then what others have."""
    clicked = bool(form.picked("item"))
    typed = form.search("name", tr("irn_own.item"), required=not clicked, hint=tr("irn_own.item_hint"))
    shelved = [entry for entry in form.shelf("items") if isinstance(entry, Item)] if typed else []
    around = [item for one in fight.who.values() for item in (*one.items, *one.sheet.items)] if typed else []
    known: dict[str, Item] = {}
    for item in (*held, *shelved, *around, *(fight.bag if typed else ())):
        known.setdefault(item.name, item)
    found = (matching(typed, known, str) if typed else list(known))[:OFFERED]
    if not found:
        return typed, None
    options = [
        Option(
            name, name, note=Word("irn_own.held", {"count": has.count}) if (has := find(held, name)) else ""
        )
        for name in found
    ]
    new = [] if typed in known else [Option("", Word("irn_own.new_item"))]
    name = form.option("item", tr("irn_own.which"), [*options, *new] if typed else [*new, *options])
    return name or typed, known.get(name)


def _what_it_does(form: Form, item: Item, one: IrnCombatant | None, suffix: str) -> dict[str, object]:
    """The commonest things. Whatever else the item does stays as it is."""
    amount, was = FormulaUse(False, one.id if one else ""), item.use.model_dump() if item.use else {}

    def formula(name: str, present: object) -> str | None:
        return form.text(name + suffix, tr(f"irn_own.{name}"), str(present or ""), formula=amount) or None

    use = {"heal": formula("use_heals", was.get("heal")), "damage": formula("use_damage", was.get("damage"))}
    fields: dict[str, object] = {"use": was | use if was or any(use.values()) else None}
    fields["text"] = form.text(f"text{suffix}", tr("irn_own.about_it"), item.text, hint=tr("tray.note_hint"))
    skills = [skill.name for skill in one.sheet.skills if skill.kind == "combat"] if one else []
    options = [Option(name, name) for name in dict.fromkeys(filter(None, [*skills, item.skill]))]
    if options:
        options.insert(0, Option("", Word("irn_own.no_weapon")))
        skill = form.option(f"skill{suffix}", tr("irn_own.weapon_for"), options, item.skill or "")
        fields |= {"skill": skill or None, "damage": formula("weapon_damage", item.damage) if skill else None}
    form.remark(tr("irn_own.while_worn"))
    fields["bonus"] = pick_bonus(form, item.bonus, suffix)
    if one:
        has = find(one.items, item.name)
        fields["worn"] = form.flag(f"worn{suffix}", tr("irn_own.is_worn"), bool(has and has.worn))
    return fields
