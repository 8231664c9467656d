"""Counters and text cards that a side or a character holds. The rules only keep them."""

from gm_assistant.rules.anima.commands import AddCard, CardCommand, DiscardCard, SetSideCounter
from gm_assistant.rules.anima.sheet import Card
from gm_assistant.rules.anima.state import AnimaFight, AnimaStep
from gm_assistant.rules.core.events import Reason, UnknownName, meaningless


def _known_side(fight: AnimaFight, side: str) -> None:
    if side not in fight.sides():
        raise UnknownName(side)


def check_counter(fight: AnimaFight, command: SetSideCounter) -> list[Reason]:
    _known_side(fight, command.side)
    return []


def set_counter(step: AnimaStep, command: SetSideCounter) -> None:
    counters, value = step.fight.side_counters, max(0, command.value)
    own = counters.get(command.side, {}) | {command.counter: value}
    step.set(side_counters=counters | {command.side: own})
    step.log("event.counter_set", "GM-3", target=command.side, counter=command.counter, value=value)


def _hand(fight: AnimaFight, command: CardCommand) -> dict[str, Card]:
    if command.target:
        cards = fight.get(command.target).hand
    else:
        _known_side(fight, command.side or "")
        cards = fight.side_cards.get(command.side or "", ())
    return {card.name: card for card in cards}


def check_card(fight: AnimaFight, command: CardCommand) -> list[Reason]:
    if not command.target and not command.side:
        return [meaningless("refusal.no_target")]
    held = command.name in _hand(fight, command)
    if isinstance(command, DiscardCard) and not held:
        raise UnknownName(command.name)
    if isinstance(command, AddCard) and held:
        return [meaningless("anima_refusal.card_held", "GM-3", name=command.name)]
    return []


def _change_hand(step: AnimaStep, command: CardCommand, dealt: tuple[Card, ...]) -> None:
    fight, side = step.fight, command.side or ""
    one = fight.who.get(command.target or "")
    before = one.cards if one else fight.side_cards.get(side, ())
    cards = (*(card for card in before if card.name != command.name), *dealt)
    if one:
        step.update(one.id, cards=cards)
    else:
        step.set(side_cards=fight.side_cards | {side: cards})


def add_card(step: AnimaStep, command: AddCard) -> None:
    _change_hand(step, command, (Card(name=command.name, text=command.text),))
    holder = step.fight.who.get(command.target or "", command.side)
    step.log("anima.card_added", "GM-3", holder=holder, name=command.name, text=command.text)


def discard_card(step: AnimaStep, command: DiscardCard) -> None:
    card = _hand(step.fight, command)[command.name]
    one = step.fight.who.get(command.target or "")
    _change_hand(step, command, ())
    if one and card not in one.cards:
        step.update(one.id, discarded=(*one.discarded, card.name))
    step.log("anima.card_discarded", "GM-3", holder=one or command.side, name=card.name, text=card.text)
