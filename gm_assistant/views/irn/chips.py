"""What stands beside a name: spells under way, conditions, death, and what is left to spend."""

from collections.abc import Iterator
from math import ceil

from gm_assistant.rules.irn.belongings import maximum_of
from gm_assistant.rules.irn.dying import dies_at
from gm_assistant.rules.irn.effects import Condition, IrnEffect
from gm_assistant.rules.irn.lying import Leaning, Lying, lying_on
from gm_assistant.rules.irn.names import folded
from gm_assistant.rules.irn.state import IrnCombatant, IrnFight
from gm_assistant.rules.irn.times import ROUND_SECONDS
from gm_assistant.text.catalog import tr
from gm_assistant.views.core.tracker import Chip
from gm_assistant.views.irn.sheets import condition_text

MARKS: dict[Leaning, str] = {"": "", "helps": "▲ ", "harms": "▼ ", "mixed": "▲▼ "}
# From two minutes on, nobody counts in rounds.
LONG = 12
_LONGEST = 500  # letters of a tooltip's line


def length_text(rounds: int) -> str:
    """Rounded up, to a minute, and from ten hours on to an hour."""
    if rounds < LONG:
        return tr("irn_own.rounds", count=rounds)
    hours, minutes = divmod(ceil(rounds * ROUND_SECONDS / 60), 60)
    if hours >= 10:
        hours, minutes = hours + bool(minutes), 0
    days, hours = divmod(hours, 24)
    parts = {"days": days, "hours": hours, "minutes": minutes}
    return " ".join(tr(f"irn_own.{unit}", count=count) for unit, count in parts.items() if count)


def effect_chip(fight: IrnFight, lying: Lying) -> Chip:
    effect, doses, rounds, leaning = lying
    # A table that keeps no conditions has plain chips.
    if not fight.rules.conditions and not effect.condition and (rounds or 0) < LONG:
        return Chip(f"{effect.name} {rounds or ''}".rstrip(), "effect", "", _sources(effect))
    tail = (f" ×{doses}" if doses > 1 else "") + (f" · {length_text(rounds)}" if rounds else "")
    return Chip(MARKS[leaning] + effect.name + tail, leaning or "effect", "", _sources(effect), tail)


def _sources(effect: IrnEffect) -> tuple[str, ...]:
    return (effect.source,) if effect.source else ()


def _meaning(lying: Lying) -> str:
    """With the time that it has left, and nothing of how it is caught."""
    effect = lying.effect
    condition = effect.condition or Condition(name=effect.name, bonus=effect.bonus)
    caught = {"resist": None, "stacks": False, "from_next_round": False}
    said = condition_text(condition.model_copy(update={**caught, "rounds": lying.rounds}))[:_LONGEST]
    notes = [tr(f"irn_own.{lying.leaning}")] if lying.leaning else []
    if lying.doses > 1:
        notes.append(tr("irn_own.doses", count=lying.doses))
    return f"{said} ({', '.join(notes)})" if notes else said


def chips(fight: IrnFight, one: IrnCombatant) -> Iterator[Chip]:
    if one.dead:
        yield Chip(tr("irn_own.dead"), "harms")
    elif (rounds := rounds_to_live(fight, one)) is not None:
        tail = f" · {length_text(rounds)}"
        yield Chip(f"▼ {tr('irn_own.dying')}{tail}", "harms", tail=tail)
    for pending in one.under_way:
        rounds = pending.until - fight.elapsed
        key = "irn_play.this_round" if rounds == 1 and not fight.at_peace else "irn_play.rounds_to_go"
        unnamed = tr(key, power=tr("irn_play.something"), rounds=rounds)
        yield Chip(tr(key, power=pending.power.name, rounds=rounds), "magic", unnamed)
    if one.now.surprise:
        yield Chip(tr("irn_play.surprised"), "warning")
    if one.now.used_irn:
        yield Chip(tr("irn_play.irn_used"))
    elif one.now.done:
        yield Chip(tr("irn_play.is_done"))
    if one.effects:
        yield from (effect_chip(fight, lying) for lying in lying_on(fight, one))


def explained(fight: IrnFight, one: IrnCombatant) -> dict[str, str]:
    """What each chip means, by its text."""
    said = {effect_chip(fight, lying).text: _meaning(lying) for lying in lying_on(fight, one)}
    rounds = rounds_to_live(fight, one)
    if one.dead or rounds is not None:
        hint = tr("irn_own.dead_hint") if one.dead else tr("irn_own.dying_hint", rounds=rounds)
        said[next(chips(fight, one)).text] = hint
    return said


def rounds_to_live(fight: IrnFight, one: IrnCombatant) -> int | None:
    last = dies_at(fight, one)
    return None if last is None else last - fight.elapsed


def counter_text(one: IrnCombatant, name: str, value: int) -> str:
    most = maximum_of(one.sheet, name)
    return str(value) if most is None else f"{value} / {most}"


def stocks(one: IrnCombatant) -> tuple[Chip, ...]:
    """The counters, and the items that a Skill or a power is paid with."""
    tails = {name: f" {counter_text(one, name, value)}" for name, value in one.counters.items()}
    sheet = one.sheet
    if one.items or sheet.items:
        costs = [*(it.cost for it in sheet.skills), *(it.cost for it in (*sheet.irns, *sheet.spells))]
        counts = {it.name: 0 for it in sheet.items} | {it.name: it.count for it in one.items}
        paid_with = {folded(name) for cost in costs for name in cost}
        tails = {name: f" ×{count}" for name, count in counts.items() if folded(name) in paid_with} | tails
    return tuple(Chip(name + tail, tail=tail) for name, tail in tails.items())
