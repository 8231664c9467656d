"""The GM's tools for an Anima Tactics game."""

from functools import partial
from typing import Any

from gm_assistant.rules.anima import commands
from gm_assistant.rules.anima.effects import upkeep_word, upkeeps_of
from gm_assistant.rules.anima.measuring import zone_of
from gm_assistant.rules.anima.reach import auras_of, in_zone
from gm_assistant.rules.anima.state import AnimaCombatant, AnimaFight
from gm_assistant.rules.core.answers import Option
from gm_assistant.rules.core.commands import Command
from gm_assistant.rules.core.events import Word, because
from gm_assistant.text.catalog import tr
from gm_assistant.text.sentences import say
from gm_assistant.views.anima import picks
from gm_assistant.views.anima.sheets import term
from gm_assistant.views.core.form import Action, Form
from gm_assistant.views.core.gm_tools import pick_counter, subject
from gm_assistant.views.core.new_values import Present, new_value


def tools(fight: AnimaFight, actor: str) -> list[Action]:
    plans = [
        ("add_state", "T", _add_state),
        ("add_effect", "G", _add_effect),
        ("end_effect", "X", _end),
        ("set_ap", "Q", _set_ap),
        ("set_hidden", "Ctrl+H", _set_hidden),
        ("side_counter", "Ctrl+T", _side_counter),
        ("card", "Ctrl+B", _card),
    ]
    if fight.round:
        plans += [("set_activated", "Ctrl+L", _set_activated), ("reorder", "Ctrl+R", _reorder)]
    offered = [
        Action(id, tr(f"anima_play.{id}"), key, partial(plan, fight, actor), "gm")
        for id, key, plan in (plans if fight.who else ())
    ]
    if owners := [one for one in fight.who.values() if (one.sheet.cards or one.effects) and auras_of(one)]:
        zone = partial(_set_zone, fight, actor, owners)
        offered.append(Action("set_zone", tr("anima_cards.set_zone"), "Shift+C", zone, "gm"))
    return offered


def _set_zone(fight: AnimaFight, actor: str, owners: list[AnimaCombatant], form: Form) -> Command:
    options = [Option(one.id, one.name) for one in owners]
    one = fight.who[form.option("owner", tr("anima_cards.whose_zone"), options, actor, key="Z")]
    title = tr("anima_cards.targets_within", n=zone_of(fight, one))
    inside = form.targets(f"inside:{one.id}", title, in_zone(fight, one), empty=tr("tools.nobody"))
    return commands.SetZone(target=one.id, inside=tuple(inside))


def _add_state(fight: AnimaFight, actor: str, form: Form) -> Command:
    one = subject(form, fight, actor)
    fields = picks.state(form, keyed=True)
    form.remark(tr(f"anima_play.about_{fields['state']}", **fight.rules.states.model_dump()))
    return commands.AddState(target=one.id, **fields)


def _add_effect(fight: AnimaFight, actor: str, form: Form) -> Command:
    targets = form.targets("targets", tr("tools.who"), [actor] if actor else [])
    upkeeps = [
        Option((one.id, upkeep.name), f"{one.name}: {say(upkeep_word(upkeep))}")
        for one in fight.standing()
        for upkeep in upkeeps_of(fight, one)
    ]
    gift: Any = picks.gift(
        form, ("turn", "activation", "upkeep", "game") if upkeeps else ("turn", "activation", "game")
    )
    source = upkeep = None
    if gift["until"] == "upkeep":
        source, upkeep = form.option("upkeep", tr("anima_play.whose_upkeep"), upkeeps, key="Z")
    plain = tr("anima_play.bonus")
    name = form.text("name", tr("tools.name"), empty=plain, key="N") or plain
    if not (gift["bonus"] or gift.get("gives") or gift.get("takes")) and name == plain:
        raise form.impossible(because("anima_play.empty_gift", "GM-3"))
    return commands.AddEffect(targets=tuple(targets), name=name, gift=gift, source=source, upkeep=upkeep)


def _endings(fight: AnimaFight, one: AnimaCombatant) -> list[tuple[str, Command]]:
    return [
        *(
            (
                tr("anima_play.upkeep_of", what=say(upkeep_word(upkeep))),
                commands.DropUpkeep(actor=one.id, upkeep=upkeep.name),
            )
            for upkeep in upkeeps_of(fight, one)
        ),
        *((term(state), commands.EndState(target=one.id, state=state)) for state in one.states),
        *(
            (name, commands.EndEffect(target=one.id, effect=name))
            for name in dict.fromkeys(effect.name for effect in one.effects)
        ),
    ]


def _end(fight: AnimaFight, actor: str, form: Form) -> Command:
    affected = [
        one.id for one in fight.who.values() if one.states or one.effects or one.upkeeps or one.hidden
    ]
    one = subject(form, fight, actor, affected)
    endings = _endings(fight, one)
    if not endings:
        raise form.impossible(because("anima_refusal.nothing_to_end", "GM-3", actor=one))
    options = [Option(place, label) for place, (label, _) in enumerate(endings)]
    place: int = form.option(f"which:{one.id}", tr("tools.what"), options, key="X")
    return endings[place][1]


def _set_ap(fight: AnimaFight, actor: str, form: Form) -> Command:
    one = subject(form, fight, actor)
    ap = new_value(form, "ap", tr("anima_play.ap"), Present(one.name, one.ap))
    return commands.SetAp(target=one.id, ap=ap)


def _set_hidden(fight: AnimaFight, actor: str, form: Form) -> Command:
    one = subject(form, fight, actor)
    form.remark(tr("anima_play.will_reveal" if one.hidden else "anima_play.will_hide", name=one.name))
    return commands.SetHidden(target=one.id, hidden=not one.hidden)


def _set_activated(fight: AnimaFight, actor: str, form: Form) -> Command:
    one = subject(form, fight, actor)
    form.remark(tr("anima_play.will_ready" if one.activated else "anima_play.will_spend", name=one.name))
    return commands.SetActivated(target=one.id, activated=not one.activated)


def _side(fight: AnimaFight, actor: str, form: Form) -> str:
    own = fight.who[actor].side if actor else fight.side
    side: str = form.option("side", tr("tools.side"), [Option(it, it) for it in fight.sides()], own, key="F2")
    return side


def _reorder(fight: AnimaFight, actor: str, form: Form) -> Command:
    sides = fight.order or tuple(fight.sides())
    side = form.option("side", tr("tools.side"), [Option(it, it) for it in sides], sides[-1], key="F2")
    places = [Option(place, str(place)) for place in range(1, len(sides) + 1)]
    return commands.Reorder(side=side, place=form.option("place", tr("anima_play.place"), places, key="N"))


def _side_counter(fight: AnimaFight, actor: str, form: Form) -> Command:
    side = _side(fight, actor, form)
    name, value = pick_counter(form, fight.side_counters.get(side, {}))
    return commands.SetSideCounter(side=side, counter=name, value=value)


def _card(fight: AnimaFight, actor: str, form: Form) -> Command:
    target = form.target("target", tr("anima_play.holder"), form.selected, empty=tr("anima_play.whole_side"))
    holder: dict[str, Any] = {"target": target} if target else {"side": _side(fight, actor, form)}
    held = fight.get(target).hand if target else fight.side_cards.get(holder["side"], ())
    cards = {card.name: card for card in held}
    options = [Option(name, Word("anima_play.play_card", {"name": name})) for name in cards]
    name = form.option("card", tr("tools.what"), [*options, Option("", Word("anima_play.new_card"))], key="N")
    if name:
        form.remark(cards[name].text)
        return commands.DiscardCard(name=name, **holder)
    name = form.text("name", tr("tools.name"), required=True)
    return commands.AddCard(name=name, text=form.text("text", term("text")), **holder)
