"""How each side stands: what the turn panel shows."""

from typing import NamedTuple

from gm_assistant.rules.anima import gnosis
from gm_assistant.rules.anima.effects import upkeep_word, upkeeps_of
from gm_assistant.rules.anima.state import AnimaFight
from gm_assistant.rules.anima.victory import levels
from gm_assistant.text.catalog import tr
from gm_assistant.text.sentences import say
from gm_assistant.views.anima.card_picks import is_timely, reaction_line, reactives
from gm_assistant.views.anima.flow import scouts
from gm_assistant.views.core.scores import Score


class Standing(NamedTuple):
    side: str
    levels: int
    of_levels: int
    status: str
    to_act: bool
    wins: bool
    counters: str
    cards: str
    card_texts: str


def standings(fight: AnimaFight) -> list[Standing]:
    """In the order that the sides act, or deploy."""
    tally, totals = levels(fight), dict.fromkeys(fight.sides(), 0)
    for one in fight.who.values():
        totals[one.side] += one.sheet.level
    ordered = dict.fromkeys((*(fight.order or fight.deployment), *tally))
    return [_standing(fight, side, tally[side], totals[side]) for side in ordered if side in tally]


def scores(fight: AnimaFight) -> list[Score]:
    """For both players to see, and so without the cards, which may be secret."""
    by_side = {it.side: it for it in standings(fight)}
    joined = (by_side[side] for side in fight.sides())
    return [Score(it.side, it.levels, it.of_levels, it.to_act, it.wins, it.counters) for it in joined]


def _standing(fight: AnimaFight, side: str, levels: int, of_levels: int) -> Standing:
    cards = fight.side_cards.get(side, ())
    return Standing(
        side,
        levels,
        of_levels,
        _status(fight, side),
        to_act=side == fight.side,
        wins=side == fight.winner,
        counters=" · ".join(
            f"{tr('anima_party.gnosis') if name == gnosis.COUNTER else name} {value}"
            for name, value in fight.side_counters.get(side, {}).items()
        ),
        cards=" · ".join(card.name for card in cards),
        card_texts="\n".join(f"{card.name}: {card.text}" for card in cards if card.text),
    )


def _status(fight: AnimaFight, side: str) -> str:
    if fight.winner == side:
        return tr("anima_play.is_winner")
    if fight.over:
        return ""
    if not fight.round:
        return tr("anima_play.deploys_first") if fight.deployment[:1] == (side,) else ""
    left = len(fight.ready(side))
    if side == fight.side:
        return tr("anima_play.acts_now", n=left)
    return tr("anima_play.yet_to_act", n=left) if left else tr("anima_play.all_done")


def reminders(fight: AnimaFight) -> list[str]:
    """Who may deploy ahead before the game, and the upkeep that is due."""
    lines = [] if fight.round else scouts(fight)
    if fight.round and not fight.over and (timely := [it for it in reactives(fight) if is_timely(it[1])]):
        lines.append(reaction_line(timely))
    due = [
        f"{one.name} — {say(upkeep_word(upkeep))} {upkeep.cost}"
        for one in fight.who.values()
        if one.hidden or one.upkeeps
        for upkeep in upkeeps_of(fight, one)
    ]
    return [*lines, tr("anima_play.upkeep_due", due="; ".join(due))] if due and not fight.over else lines
