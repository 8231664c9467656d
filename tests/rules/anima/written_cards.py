"""Cards of our own writing, read as the importer reads a catalogue's."""

from gm_assistant.formats.battlescribe.card import CardDraft
from gm_assistant.rules.anima.sheet import AnimaSheet
from gm_assistant.rules.core.fight import Entrant
from tests.rules.anima.game import PLAIN


def sheet_of(name, entries, **fields):
    """`entries` are texts by heading."""
    draft = CardDraft(name)
    draft.fields |= PLAIN | fields
    for heading, text in entries.items():
        draft.take_ability(heading, text)
    draft.read_entries()
    return AnimaSheet.model_validate(draft.fields)


def written(name, entries, hidden=False, **fields):
    """Names that begin with A are Light's. Every entry must be applied whole."""
    sheet = sheet_of(name, entries, **fields)
    assert [it.not_applied for it in (*sheet.abilities, *sheet.cards) if it.not_applied] == []
    return Entrant(name, sheet, "Light" if name.startswith("A") else "Dark", start={"hidden": hidden})


_TROUPE = {
    "Alder": {
        "oo — Flail (Ki, Attack)": "Alder strikes every unit within 3 inches. This attack causes Throw.",
        "oo — Patter (Ki, Attack)": "Alder launches at most three attacks on one target.",
        "o — Last Word (Ki, Attack, Reactive)": "Usable only right after a Charge.",
        "oo — Cartwheel (Ki, Counterattack)": "If Alder dodges successfully, he makes two attacks.",
        "Second Wind": "Whenever Alder causes a critical, he makes another free attack on the same target.",
        "Powder Keg": "When Alder dies, he strikes each enemy within 5 inches.",
    },
    "Aster": {
        "o — Umbrella (Magic, Effect, Reactive)": "A friend gets +2 Defense against a single attack.",
        "o — Tea (Magic, Effect)": "Every friendly unit in Aster's Control Zone gains any positive state"
        " at Lv 2.",
        "o — Soap (Magic, Effect)": "Remove 1 negative state counter from a friendly unit.",
        "o — Toast (Magic, Effect, Reactive)": "When a friend in Aster's Control Zone dies,"
        " Aster recovers 2 AP.",
        "o+ — Sparkler (Magic, Ranged Attack)": "Range 10. For each additional AP spent, it gets +1 Damage.",
        "Lantern": "Every friendly unit in Aster's Control Zone gets +1 Armor.",
        "Pocket": "As the game begins, put 2 Match tokens on Aster.",
        "Flare": "Before Aster attacks or charges, she may spend a Match token to give +1 Damage.",
    },
    "Bramble": {
        "o — Prick (Ki, Attack)": "Deals no damage. On a hit, the victim gets Slow Lv 2. Effect 14.",
        "o — Sidestep (Ki, Dodge)": "It can be declared once the attacker has rolled.",
        "o — Shove (Ki, Effect)": "Move an enemy 3 inches in any direction. Effect 13.",
        "Thorns": "Every time Bramble takes damage, that unit loses 1 LP.",
        "Snag": "Any time an enemy in contact with Bramble tries to escape, Bramble makes a free"
        " attack on it.",
        "Compost": "Bramble recovers 2 LP whenever a unit dies in his Control Zone.",
    },
    "Burr": {
        "o — Hop (Magic, Effect)": "Remove Burr from the board.",
        "o — Plop (Magic, Effect)": "Place Burr anywhere on the board. Usable only while Burr is"
        " off the table.",
        "o — Pounce (Ki, Attack, Reactive)": "Play this as an enemy announces a melee attack on Burr.",
        "oo — Seeds (Ki, Ranged Attack)": "Burr attacks every enemy within 9 inches. Each attack must be"
        " rolled separately.",
        "Husk": "Burr can only take 4 damage from one attack.",
    },
}


def troupe():
    """Between them they have every kind of ability, each with its side."""
    entrants = [written(name, entries, life=12) for name, entries in _TROUPE.items()]
    return [(it.sheet, it.side) for it in entrants]
