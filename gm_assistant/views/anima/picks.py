"""Picks that several actions share."""

from collections.abc import Iterable, Sequence
from typing import Any

from gm_assistant.rules.anima.commands import TERRAINS
from gm_assistant.rules.anima.contact import engaged_with
from gm_assistant.rules.anima.odds import of_resisting
from gm_assistant.rules.anima.sheet import POWERS, STATES, Ability
from gm_assistant.rules.anima.state import STATS, AnimaCombatant, AnimaFight, Stat, Until
from gm_assistant.rules.anima.states import may_resist
from gm_assistant.rules.core.answers import Option
from gm_assistant.rules.core.events import Word
from gm_assistant.text.catalog import tr
from gm_assistant.text.percent import percent
from gm_assistant.views.anima.sheets import term
from gm_assistant.views.core.form import Form
from gm_assistant.views.core.map_picks import nearest_first

_STAT_KEYS: dict[Stat, str] = {"attack": "A", "damage": "D", "defense": "F", "armor": "B"}
_STATE_KEYS = "HWSOEPBDLZK"
_POWER_KEYS = "VJETCWLSU"


def foes(fight: AnimaFight, one: AnimaCombatant) -> list[AnimaCombatant]:
    return [other for other in fight.standing() if other.side != one.side]


def likely_target(fight: AnimaFight, one: AnimaCombatant) -> str:
    """Someone within reach first, and of those the last one attacked."""
    touching = fight.present(one.contacts)
    near = engaged_with(fight, one) or [it for it in touching if it.side != one.side and not it.hidden]
    ids = [foe.id for foe in near or nearest_first(fight, one, foes(fight, one)) if not foe.hidden]
    return one.last_target if one.last_target in ids else next(iter(ids), "")


def priced(label: str, ap: int) -> str:
    return tr("anima_play.priced", label=label, ap=ap)


def table_facts(form: Form, title: str, *, moving: bool, with_distance: bool = True) -> dict[str, Any]:
    """Folded away, since a fact that is not stated is taken to be in order."""
    if not form.flag("facts", title, key="F"):
        return {}
    facts = {"distance": form.number("distance", tr("anima_play.distance"), key="I")} if with_distance else {}
    if moving:
        options = [Option(terrain, Word(f"anima_play.terrain_{terrain}")) for terrain in TERRAINS]
        facts["terrain"] = form.option("terrain", tr("anima_play.terrain"), options, key="T")
        if facts["terrain"] == "impassable":
            facts["stops_inside"] = form.flag("stops_inside", tr("anima_play.stops_inside"), key="Y")
    facts["through"] = (
        form.target("through", tr("anima_play.through"), key="W", empty=tr("tools.nobody")) or None
    )
    return facts


def state(form: Form, *, keyed: bool) -> dict[str, Any]:
    """`keyed` gives each state a letter, in a form that has them to spare."""
    options = [
        Option(it, term(it), key if keyed else "") for it, key in zip(STATES, _STATE_KEYS, strict=True)
    ]
    chosen = form.option("state", tr("anima_play.state"), options, key="" if keyed else "S")
    level = form.number("level", tr("anima_play.level"), empty="1", key="N" if keyed else "")
    return {"state": chosen, "level": level or 1}


def gift(form: Form, lasts: Sequence[Until]) -> dict[str, Any]:
    """Bonuses and a power, as the GM reads them from a card. The first of `lasts` is preselected."""

    def numbers(stats: Iterable[Stat]) -> dict[Stat, Any]:
        typed = {
            it: form.number(f"bonus_{it}", term(it), empty="±0", key=_STAT_KEYS.get(it, "")) for it in stats
        }
        return {stat: value for stat, value in typed.items() if value}

    fields: dict[str, Any] = {"bonus": numbers(_STAT_KEYS)}
    more = form.flag("more", tr("anima_play.other_stats"), key="O")
    has_power = form.flag("has_power", tr("anima_play.a_power"), key="P")
    takes = has_power and form.flag("takes", tr("anima_play.takes"), key="Y")
    if more:
        fields["bonus"] |= numbers(stat for stat in STATS if stat not in _STAT_KEYS)
    if has_power:
        powers = [Option(it, term(it), key) for it, key in zip(POWERS, _POWER_KEYS, strict=True)]
        fields["takes" if takes else "gives"] = (form.option("power", term("powers"), powers),)
    lengths = [Option(until, Word(f"anima_play.until_{until}")) for until in lasts]
    fields["until"] = form.option("until", tr("anima_play.until"), lengths, key="F2")
    return fields


def remark_resistance(
    form: Form, fight: AnimaFight, one: AnimaCombatant, ability: Ability, targets: Sequence[str]
) -> None:
    resisting = [target for target in fight.present(targets) if may_resist(one, target, ability)]
    for target in fight.present(targets):
        if ability.state in target.sheet.immunities:
            form.remark(tr("anima_play.is_immune", name=target.name))
        elif ability.action == "effect" and resisting == [target]:
            # The step's own odds give this chance, and follow the modifiers as they are typed.
            form.remark(tr("anima_play.will_resist", name=target.name, n=ability.difficulty))
        elif target in resisting and (ability.state or ability.action == "effect"):
            chance = of_resisting(fight.rules, target, ability.difficulty or 0)
            form.remark(tr("anima_play.resists", name=target.name, chance=percent(chance)))
