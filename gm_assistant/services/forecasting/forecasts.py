"""Setting a fight up for the simulator, with or without changes, and reading its tally."""

from collections.abc import Iterable
from math import sqrt
from typing import TYPE_CHECKING, NamedTuple

from gm_assistant.rules.core import limits
from gm_assistant.rules.core.commands import Command
from gm_assistant.rules.core.events import Refused, meaningless
from gm_assistant.rules.core.fight import AnyFight, fresh_names
from gm_assistant.rules.core.ruleset import too_many_combatants
from gm_assistant.rules.core.sheet import Sheet
from gm_assistant.services.forecasting.playouts import MOST_ROUNDS, STALE_ROUNDS, Tally, Trial
from gm_assistant.systems.system import System
from gm_assistant.text.catalog import tr
from gm_assistant.text.sentences import say

if TYPE_CHECKING:
    from gm_assistant.services.campaign import Campaign

_Z95 = 1.959964


class Troop(NamedTuple):
    """Those of one side who have the same sheet."""

    side: str
    sheet: Sheet
    ids: tuple[str, ...]


class Member(NamedTuple):
    id: str
    name: str
    side: str


class Forecast(NamedTuple):
    trial: Trial
    members: tuple[Member, ...]
    tally: Tally

    @property
    def sides(self) -> list[str]:
        return list(dict.fromkeys(member.side for member in self.members))

    def share(self, count: int) -> float:
        return count / self.tally.fights if self.tally.fights else 0.0

    def interval(self, count: int) -> tuple[float, float]:
        """Wilson's, at 95%: unlike the usual one it stays honest near 0% and 100%."""
        fights = self.tally.fights
        if not fights:
            return 0.0, 1.0
        middle = (count + _Z95**2 / 2) / (fights + _Z95**2)
        reach = _Z95 * sqrt(count * (fights - count) / fights + _Z95**2 / 4) / (fights + _Z95**2)
        return max(0.0, middle - reach), min(1.0, middle + reach)

    @property
    def doubt(self) -> float:
        """The most by which an end of an interval differs from a side's chance to win, or from nobody's."""
        counts = [self.tally.undecided, *(self.tally.wins[side] for side in self.sides)]
        return max(abs(end - self.share(count)) for count in counts for end in self.interval(count))

    def round_by(self, share: float) -> int:
        """The round by which this share of the decided fights has ended."""
        rounds, ended = self.tally.rounds, 0
        for round in sorted(rounds):
            ended += rounds[round]
            if ended >= share * rounds.total():
                return round
        return 0


def fight_of_encounter(campaign: "Campaign", id: int) -> AnyFight:
    """As it stands, or as it would start. Nothing is written."""
    if campaign.encounters[id].status != "prepared":
        return campaign.play(id).fight
    return campaign.opening_of(id)


def troops_of(fight: AnyFight) -> list[Troop]:
    found: dict[tuple[str, str], Troop] = {}
    # The fallen come first, so that "one fewer" takes away one who still fights.
    for one in sorted(fight.who.values(), key=lambda one: one.standing):
        key = (one.side, one.sheet.model_dump_json())
        troop = found.get(key, Troop(one.side, one.sheet, ()))
        found[key] = troop._replace(ids=(*troop.ids, one.id))
    sides = fight.sides()
    return sorted(
        found.values(),
        key=lambda troop: (sides.index(troop.side), min(fight.who[id].number for id in troop.ids)),
    )


def prepare(system: System, fight: AnyFight, seed: int, counts: Iterable[tuple[Troop, int]] = ()) -> Forecast:
    """A forecast with nothing played yet. `counts` gives troops another number of members.

    Raises `Refused` for a fight that cannot be simulated.
    """
    if system.tactics is None:
        raise Refused([meaningless("simulator.no_tactics", "", system=tr(f"{system.name}_play.title"))])
    if fight.over:
        raise Refused([meaningless("simulator.fight_over", "")])
    members = {one.id: Member(one.id, one.name, one.side) for one in fight.who.values()}
    leaves: list[Command] = []
    joins: list[Command] = []
    taken = fight.taken_names()
    for (side, sheet, ids), count in counts:
        for id in ids[count:]:
            leaves.append(system.ruleset.command("leave", actor=id))
            del members[id]
        if count > len(ids):
            first, *copies = names = fresh_names(sheet.name, count - len(ids), taken)
            joins.append(system.ruleset.command("join", actor=first, copies=copies, sheet=sheet, side=side))
            members |= {name: Member(name, name, side) for name in names}
            taken.update(names)
    if len(members) > limits.COMBATANTS:
        raise Refused([too_many_combatants()])
    tactics = system.tactics()
    forecast = Forecast(
        Trial(system.name, tactics.arena(fight), seed, (*leaves, *joins)), tuple(members.values()), Tally()
    )
    if len(forecast.sides) < 2:
        raise Refused([meaningless("simulator.one_side", "")])
    return forecast


def caveats(system: System, fight: AnyFight) -> list[str]:
    """`fight` is the GM's own, not the one that the simulator makes of it."""
    caveat = system.tactics().caveat(fight) if system.tactics else None
    return [say(caveat)] if caveat else []


def assumptions(system: System, fight: AnyFight | None = None) -> list[str]:
    """With a fight, also what its sheets say and the rules do not apply."""
    own = [tr(key) for key in system.tactics.assumptions] if system.tactics else []
    if not (system.tactics and system.tactics.has_own_ending):
        own += [tr("simulator.ties"), tr("simulator.ending", stale=STALE_ROUNDS, most=MOST_ROUNDS)]
    left_out = system.tactics().left_out(fight) if system.tactics and fight else ()
    return [*own, *dict.fromkeys(map(say, left_out))]
