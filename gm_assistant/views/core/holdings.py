"""What a combatant has at the moment, in words. A system may have no maxima and no items."""

from gm_assistant.rules.core.fight import Combatant
from gm_assistant.rules.core.model import fold
from gm_assistant.text.catalog import tr
from gm_assistant.views.core.tracker import Fact


def counter_texts(one: Combatant) -> list[str]:
    """Such as `Mana 4 / 12`."""
    return [" ".join(fact) for fact in counter_facts(one)]


def counter_facts(one: Combatant) -> list[Fact]:
    """Those with a maximum lead, since they are what a fight spends."""
    maxima = {fold(name): most for name, most in getattr(one.sheet, "maxima", {}).items()}
    return [
        Fact(name, f"{value} / {maxima[fold(name)]}" if fold(name) in maxima else str(value))
        for name, value in sorted(one.counters.items(), key=lambda it: fold(it[0]) not in maxima)
    ]


def item_texts(one: Combatant) -> list[str]:
    texts = []
    for item in getattr(one, "items", ()):
        text = f"{item.name} ×{item.count}" if item.count > 1 else item.name
        texts.append(tr("annals.worn", item=text) if item.worn else text)
    return texts
