"""A named character as they are now: in the fight being played, or else in the party."""

from typing import NamedTuple

from gm_assistant.rules.core.fight import AnyFight, Combatant
from gm_assistant.rules.core.refitting import refitted
from gm_assistant.services.fights.contents import Contents
from gm_assistant.text.catalog import tr
from gm_assistant.views.core.holdings import counter_texts, item_texts


class Present(NamedTuple):
    place: str
    facts: tuple[str, ...]  # life and counters
    conditions: tuple[str, ...]
    items: tuple[str, ...]


def only_one(fight: AnyFight, sheet_id: int) -> Combatant | None:
    """A template, or a sheet that several share, is nobody in particular."""
    found = [one for one in fight.who.values() if one.sheet_id == sheet_id]
    return found[0] if len(found) == 1 and found[0].sheet.kind != "template" else None


def counters_at_home(campaign: Contents, sheet_id: int) -> dict[str, int]:
    """Empty for one who is not in the party."""
    id = campaign.party_id
    one = None if id is None else only_one(campaign.history(id).fight, sheet_id)
    return one.counters if one else {}


def present_of(campaign: Contents, sheet_id: int) -> Present | None:
    """It only reads: an edit that has yet to reach a running fight is shown as it will arrive."""
    running = sorted(campaign.encounters.of("running"), key=lambda it: -it.played_at)
    for encounter in (*running, *campaign.encounters.of("party")):
        fight = campaign.history(encounter.id).fight
        if not (one := only_one(fight, sheet_id)):
            continue
        one = refitted(one, campaign.roster.get(sheet_id))
        chips = campaign.system.presenter.row(fight, one.id).chips
        at_home = encounter.status == "party"
        return Present(
            tr("annals.in_party") if at_home else tr("annals.in_fight", fight=encounter.name),
            (tr("annals.life", life=one.life, full=one.sheet.life), *counter_texts(one)),
            tuple(chip.text for chip in chips if chip.tone != "plain"),
            tuple(item_texts(one)),
        )
    return None
