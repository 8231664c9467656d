"""A combatant under an edited sheet. An edit never heals, hurts or refills what it did not touch."""

from collections.abc import Mapping

from gm_assistant.rules.core.fight import C, Combatant
from gm_assistant.rules.core.sheet import Sheet


def refitted(one: C, sheet: Sheet) -> C:
    if sheet is one.sheet:
        return one
    life, life_before_cap = life_under(one, sheet.life)
    counters = _counters_under(one, sheet)
    fitted = one.but(sheet=sheet, life=life, life_before_cap=life_before_cap, counters=counters)
    return fitted.refitted_from(one)


def life_under(one: Combatant, maximum: int) -> tuple[int, int]:
    """Life and `life_before_cap` under another maximum. One who is unhurt stays so."""
    if one.life == one.sheet.life and not one.life_before_cap:
        return maximum, 0
    life = one.life_before_cap or one.life
    return (life, 0) if life < maximum else (maximum, life)


def renamed_counters(old: Mapping[str, int], new: Mapping[str, int]) -> dict[str, str]:
    """New names by old. A counter that appears as another of its number goes is that one, renamed."""
    places = {name: place for names in (old, new) for place, name in enumerate(names)}
    appeared = [name for name in new if name not in old]
    alike = [(was, now) for was in old if was not in new for now in appeared if old[was] == new[now]]
    renamed: dict[str, str] = {}
    for was, now in sorted(alike, key=lambda pair: abs(places[pair[0]] - places[pair[1]])):
        if was not in renamed and now not in renamed.values():
            renamed[was] = now
    return renamed


def _counters_under(one: Combatant, sheet: Sheet) -> dict[str, int]:
    """A number typed on the sheet becomes the present value. Counters made in play stay."""
    old, new = one.sheet.counters, sheet.counters
    if old == new:
        return one.counters
    renamed = renamed_counters(old, new)
    kept = {
        renamed.get(name, name): value
        for name, value in one.counters.items()
        if name in renamed or name in new or name not in old
    }
    typed = {name: value for name, value in new.items() if old.get(name) != value}
    return kept | {name: value for name, value in typed.items() if name not in renamed.values()}
