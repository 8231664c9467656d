"""How much of a catalogue's cards the app applies. Run it with `python -m`, and give it the file."""

import sys
from argparse import ArgumentParser
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from gm_assistant.formats.files import BadFile
from gm_assistant.formats.rosters import open_file
from gm_assistant.rules.anima.clauses import Clause
from gm_assistant.rules.anima.sheet import Ability, AnimaSheet, Card
from gm_assistant.rules.anima.vocabulary import POWERS
from gm_assistant.views.anima.clauses import clause_text
from gm_assistant.views.anima.sheets import ability_fields

_BARE = ("name", "cost", "source", "action", "text", "unapplied", "reactive", "limit", "upkeep", "moves")
_DAMAGE_RESISTANCE = Card(
    name="Damage Resistance", clauses=(Clause(do="power", name="damage_resistance"),), applied=True
)


class Counted(NamedTuple):
    kind: str  # ability, passive, or party for a passive that does not act in play
    applied: str  # whole, in part or not
    character: str
    entry: Ability | Card


def _how_much(entry: Ability | Card) -> str:
    if entry.applied:
        return "whole"
    some = isinstance(entry, Ability) and entry.model_dump(exclude_defaults=True).keys() - _BARE
    return "in part" if some else "not"


def counted(sheets: Iterable[AnimaSheet]) -> Iterator[Counted]:
    """Each entry once for each character. The rulebook's own powers, such as Flight, are left out."""
    for sheet in sheets:
        for ability in sheet.abilities:
            yield Counted("passive" if ability.innate else "ability", _how_much(ability), sheet.name, ability)
        if "damage_resistance" in sheet.powers:
            yield Counted("passive", "whole", sheet.name, _DAMAGE_RESISTANCE)
        for card in sheet.cards:
            if card.name.lower() not in POWERS:
                yield Counted(
                    "party" if card.scope == "party" else "passive", _how_much(card), sheet.name, card
                )


def main() -> int:
    parser = ArgumentParser(
        description="Count the abilities and passives of a roster that are applied whole."
    )
    parser.add_argument("file", type=Path)
    parser.add_argument("--list", action="store_true", help="each entry, with its text and what is applied")
    arguments = parser.parse_args()
    try:
        sheets = [it for it in open_file(arguments.file, None).reading.sheets if isinstance(it, AnimaSheet)]
    except BadFile as error:
        print(error, file=sys.stderr)
        return 2
    entries = list(counted(sheets))
    for kind, applied, character, entry in entries if arguments.list else ():
        data = (
            ability_fields(entry)
            if isinstance(entry, Ability)
            else "; ".join(map(clause_text, entry.clauses))
        )
        print(f"{kind}, {applied}: {character}: {entry.name}")
        print(f"  text: {' '.join(entry.text.split())}\n  data: {data}")
        if entry.not_applied and kind != "party":
            print(f"  not applied: {' '.join(entry.not_applied)}")
    for kind, title in (("ability", "Abilities"), ("passive", "Passives that act in play")):
        tally = Counter(it.applied for it in entries if it.kind == kind)
        share = tally["whole"] / max(1, tally.total())
        print(
            f"{title}: {tally.total()}; whole {tally['whole']} ({share:.1%}),",
            f"in part {tally['in part']}, not {tally['not']}",
        )
    print(f"Party rules and options, which are not counted: {sum(it.kind == 'party' for it in entries)}")
    return 0


if __name__ == "__main__":
    sys.exit(main())
