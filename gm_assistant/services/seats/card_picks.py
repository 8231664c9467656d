"""A form's picks as the groups of a card."""

from collections.abc import Callable, Iterable, Sequence

from gm_assistant.rules.core.answers import Option, Shares
from gm_assistant.rules.core.events import Reason
from gm_assistant.services.seats.card import Card, Offer
from gm_assistant.services.seats.veil import Veil
from gm_assistant.views.core.form import FlagPick, TargetPick, TextPick

Take = Callable[[object], None]


def option_offer(veil: Veil, option: Option, chosen: bool, reasons: Iterable[Reason] | None = None) -> Offer:
    refused = veil.against(option.reasons if reasons is None else reasons)
    return Offer(option.value, veil.say(option.label), veil.say(option.note), chosen, refused)


def add_targets(card: Card, veil: Veil, pick: TargetPick, ids: Sequence[str], take: Take) -> None:
    """Those who are picked and not among `ids` stay picked, and each keeps the share that the GM gave it."""
    offers = [Offer(id, veil.name(id), veil.health(id), id in pick.value) for id in ids]
    if not pick.many:
        if pick.empty:
            offers.append(Offer(None, pick.empty, "", not pick.value))
        card.one_of(pick.name, pick.title, offers, lambda id: take({id: "whole"} if id else {}))
        return

    def take_all(chosen: list[str]) -> None:
        shares: Shares = {id: share for id, share in pick.value.items() if id not in ids}
        take(shares | {id: pick.value.get(id, "whole") for id in chosen})

    title = f"{pick.title} · {pick.empty}" if pick.empty and not pick.value else pick.title
    card.some_of(pick.name, title, offers, take_all)


def add_plain(card: Card, pick: FlagPick | TextPick, take: Take) -> None:
    if isinstance(pick, FlagPick):
        card.some_of(pick.name, "", [Offer(True, pick.title, "", pick.value)], lambda on: take(bool(on)))
    else:
        title = f"{pick.title} ({pick.hint})" if pick.hint else pick.title
        card.field(pick.name, title, pick.value, take, numeric=pick.numeric)
