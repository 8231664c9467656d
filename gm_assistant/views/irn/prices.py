"""What an action costs, said before it is taken (IRN-32)."""

from collections.abc import Mapping

from gm_assistant.rules.core.answers import Option
from gm_assistant.rules.irn.costs import Price, can_pay, check_cost, prices
from gm_assistant.rules.irn.sheet import Power, Spell
from gm_assistant.rules.irn.state import IrnCombatant
from gm_assistant.text.catalog import tr
from gm_assistant.text.sentences import say
from gm_assistant.views.core.form import Form
from gm_assistant.views.irn.chips import counter_text


def _named(price: Price) -> str:
    return f"{say(price.what)} {price.amount}"


def price_tag(one: IrnCombatant, cost: Mapping[str, int]) -> str:
    """Mana 3, life 2"""
    return ", ".join(map(_named, prices(one, cost))) if cost else ""


def price_remark(one: IrnCombatant, cost: Mapping[str, int]) -> str:
    """Costs Mana 3, which leaves 4 / 12"""
    parts = []
    for price in prices(one, cost):
        if price.payable:
            left = _amount(one, price, price.has - price.amount)
            parts.append(tr("irn_own.leaves", price=_named(price), left=left))
        else:
            parts.append(tr("irn_own.lacks", price=_named(price), has=_amount(one, price, price.has)))
    return tr("irn_own.costs", price="; ".join(parts)) if parts else ""


def show_price(form: Form, one: IrnCombatant, cost: Mapping[str, int]) -> None:
    form.price = price_tag(one, cost)
    form.tell(price_remark(one, cost))


def _amount(one: IrnCombatant, price: Price, value: int) -> str:
    if price.kind == "item":
        return str(value)
    text = f"{value} / {one.sheet.life}" if price.kind == "life" else counter_text(one, price.name, value)
    return text.replace(" ", "\N{NO-BREAK SPACE}")


def power_option(one: IrnCombatant, power: Power) -> Option:
    if not power.cost:
        return Option(power.name, power.name)
    return Option(power.name, power.name, "", tuple(check_cost(one, power.cost)), price_tag(one, power.cost))


def first_payable(one: IrnCombatant, powers: tuple[Power, ...]) -> Power:
    """A spell that takes time is not offered in place of an instant one."""
    alike = (power for power in powers if _takes_time(power) == _takes_time(powers[0]))
    return next((power for power in alike if can_pay(one, power.cost)), powers[0])


def _takes_time(power: Power) -> bool:
    return isinstance(power, Spell) and power.casting_time > 0
