"""A game between two saved parties."""

from collections.abc import Sequence
from random import Random
from typing import cast

from gm_assistant.rules.anima.house_rules import AnimaRules
from gm_assistant.rules.anima.opponent.setting_up import on_a_table
from gm_assistant.rules.anima.parties import Muster
from gm_assistant.rules.anima.sheet import Card
from gm_assistant.rules.anima.state import AnimaFight
from gm_assistant.rules.core import limits
from gm_assistant.rules.core.events import Refused, meaningless
from gm_assistant.rules.core.fight import Entrant, fresh_names
from gm_assistant.services.campaign import Campaign
from gm_assistant.services.fights.play import Play
from gm_assistant.systems.anima import SYSTEM
from gm_assistant.text.catalog import tr


def opening_of(rules: AnimaRules, musters: Sequence[Muster], *, solo: bool = False) -> AnimaFight:
    """Each party is a side. In a solo game the first rolls its own dice, which makes it the player's."""
    entrants: list[Entrant] = []
    cards: dict[str, tuple[Card, ...]] = {}
    for muster in musters:
        if not muster.recruits:
            raise Refused([meaningless("anima_party.is_empty", "", name=muster.party.name)])
        (side,) = fresh_names(muster.party.name, 1, cards)
        own_dice = {"own_dice": not cards} if solo else {}
        cards[side] = tuple(Card(name=it.title, text=it.text) for it in muster.additions)
        for recruit in muster.recruits:
            sheet = recruit.sheet()
            (name,) = fresh_names(sheet.name, 1, {side, *(it.id for it in entrants)})
            # An edit of the roster's sheet would take an upgrade off one who followed it.
            followed = recruit.sheet_id if sheet == recruit.plain else None
            entrants.append(Entrant(name, sheet, side, followed, {"cards": recruit.dealt, **own_dice}))
    fight = SYSTEM.ruleset.new_fight(rules, entrants)
    return fight.but(side_cards={side: held for side, held in cards.items() if held})


def start_game(campaign: Campaign, musters: Sequence[Muster], *, solo: bool = False) -> Play:
    """No breach of the limits stops it (ANI-36). A solo game is set up on an empty table."""
    fight = opening_of(cast(AnimaRules, campaign.house_rules), musters, solo=solo)
    taken = {it.name for it in campaign.encounters.of("prepared", "running", "finished")}
    (name,) = fresh_names(title_of(fight), 1, taken)
    with campaign.store.writing():
        if solo:
            table = campaign.maps.adopt(campaign.maps.blank(tr("anima_tactics.table_name")))
            fight = SYSTEM.ruleset.opening_on(on_a_table(fight.but(map=table), Random()), table)
        play = campaign.start(campaign.encounters.add(name), fight.but(side_cards={}))
        # As steps, since an exported scenario has no other place for a side's cards.
        for side, cards in fight.side_cards.items():
            for card in {it.name: it for it in cards}.values():
                play.do_by_itself("add_card", side=side, name=card.name, text=card.text)
    return play


def title_of(fight: AnimaFight) -> str:
    first, *others = fight.sides()
    return tr("anima_party.versus", first=first, second=", ".join(others))[: limits.NAME_LENGTH]
