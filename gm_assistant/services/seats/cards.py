"""Which card a seat is shown."""

from collections.abc import Sequence
from functools import partial

from gm_assistant.services.seats.asking import Ask
from gm_assistant.services.seats.card import Card
from gm_assistant.services.seats.card_answer import answer_card
from gm_assistant.services.seats.card_round import round_card, who_is_ready
from gm_assistant.services.seats.card_turn import TurnCard
from gm_assistant.services.seats.moves import add_moves
from gm_assistant.services.seats.seat import Hand, Sitting
from gm_assistant.text.catalog import tr

_MOST_LINES = 3


def card_of(sitting: Sitting, asks: Sequence[Ask]) -> Card:
    """`asks` are all that are open, everyone's."""
    seat = sitting.seat
    if seat.hand.turn != (turn := sitting.turn):
        seat.hand = Hand(turn)
    own = next((ask for ask in asks if ask.key == sitting.key), None)
    if own and own.kind != "round":
        return answer_card(sitting, own)
    if sent := sitting.steps.of(sitting.key):
        card = Card("proposed", tr("seat_play.proposed"), turn)
        card.button("withdraw", tr("seat_play.withdraw"), partial(sitting.steps.drop, sent, ""))
        return card
    if sitting.asking.composer.sent_by == sitting.key:
        return Card("wait", tr("seat_play.under_way"), ("sent", turn))
    if any(it.sent_by == sitting.key for it in sitting.asking.composer.set_aside):
        card = Card("wait", tr("seat_play.proposed"), ("aside", turn))
        card.notes.append(tr("seat_play.kept"))
        return card
    card = round_card(sitting, own) if own else _own_card(sitting, asks)
    if own:
        card.notes.append(who_is_ready(sitting, asks))
    elif card.kind == "wait" or seat.hand.action == "":
        card.notes += _last_outcome(sitting)
    if seat.news:
        card.notes.insert(0, tr(seat.news))
    add_moves(card, sitting)
    return card


def _last_outcome(sitting: Sitting) -> list[str]:
    """What came of the latest dice that the seat had a part in, so that nobody has to open the log."""
    ids = set(sitting.ids)
    for entry in reversed(sitting.play.history.recent):
        step = entry.direction
        named = [step.get("actor"), step.get("target"), *step.get("targets", ()), *step.get("area", ())]
        if "actor" in step and "dice" in step and not ids.isdisjoint(named):
            lines = [line.text for line in sitting.veil.audience.lines(entry) if line.text]
            if lines:
                # What was done comes first, and how it went last.
                return [" · ".join([lines[0], *lines[1:][1 - _MOST_LINES :]])]
    return []


def _own_card(sitting: Sitting, asks: Sequence[Ask]) -> Card:
    asking, fight, hand = sitting.asking, sitting.play.fight, sitting.seat.hand
    if acting := asking.guide.acting(fight, sitting.mine):
        return TurnCard(sitting, acting, in_turn=True).card()
    reacting = asking.guide.reacting(fight, sitting.mine)
    if reacting and hand.out_of_turn:
        return TurnCard(sitting, reacting, in_turn=False).card()
    card = Card("wait", tr("seat_play.wait"), sitting.turn)
    if not any(one.standing for one in sitting.mine):
        card.title = tr("seat_play.out")
    elif asking.joint or asking.composer.draft.gathering:
        is_surprised = all(map(asking.sits_out, sitting.ids))
        card.title = tr("seat_play.sits_out" if is_surprised else "seat_play.is_ready")
        card.notes.append(who_is_ready(sitting, asks))
    if reacting:
        card.button("open", tr("seat_play.act_now"), partial(setattr, hand, "out_of_turn", True))
    return card
