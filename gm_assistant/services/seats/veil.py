"""A fight as one seat knows it. Its forms are worked out here, so no option or refusal tells a secret."""

from collections.abc import Iterable
from functools import cached_property
from random import Random

from gm_assistant.rules.core.answers import ScriptedAnswers
from gm_assistant.rules.core.commands import Leave
from gm_assistant.rules.core.events import Reason, Word
from gm_assistant.rules.core.fight import AnyFight, Combatant
from gm_assistant.rules.core.fog import NO_FOG
from gm_assistant.services.fights.play import Play
from gm_assistant.services.viewers.audience import audience_of
from gm_assistant.services.viewers.player_view import life_of
from gm_assistant.services.viewers.viewer import seat
from gm_assistant.text.catalog import tr
from gm_assistant.text.sentences import say

_MOST_REASONS = 2
# What anyone at the table can tell of a foe.
_PLAIN_TO_SEE = ("refusal.down", "away.has_fled", "away.has_surrendered", "anima_refusal.other_active")


class Veil:
    """Good for one state of the fight."""

    def __init__(self, play: Play, mine: Iterable[str]) -> None:
        self._play = play
        self.real = play.fight
        self.audience = audience_of(play, seat(*mine))

    def sees(self, id: str) -> bool:
        one = self.real.who.get(id)
        if one is None or not self.audience.sees(one):
            return False
        # The party screen also keeps the wounds of named foes, who are not with the party.
        return not (self._play.is_party and self.audience.is_foe(one))

    def name(self, id: str) -> str:
        return self.audience.name(self.real.who[id].name) if self.sees(id) else tr("seat_play.someone")

    def health(self, id: str) -> str:
        return life_of(self.real.who[id], self.audience)[0]

    def knows_numbers_of(self, id: str) -> bool:
        return self.sees(id) and not self.audience.is_foe(self.real.who[id])

    def knows_powers_of(self, id: str) -> bool:
        return self.knows_numbers_of(id) or (self.sees(id) and self.audience.disclosure.spell_names)

    @cached_property
    def fight(self) -> AnyFight:
        """As if those whom the seat cannot see had left, under the names that it knows the others by."""
        fight, system = self.real, self._play.system
        guide = system.presenter.map_guide() if fight.map and not fight.fog.shows_stealth else None
        fight = fight.but(fog=NO_FOG)
        for id in self.real.who:
            if not self.sees(id):
                fight = system.ruleset.run(fight, Leave(actor=id), ScriptedAnswers(Random(0)), True).fight
        who = {}
        for id, one in fight.who.items():
            sneaks = guide and guide.is_in_stealth(fight, id) and id not in self.audience.viewer.plays
            who[id] = one.but(name=self.audience.name(one.name), at=None if sneaks else one.at)
        return fight.but(who=who)

    def say(self, word: Word | str, *, by: str = "") -> str:
        """`by` is whose step it is about, where the word does not name them."""
        return word if isinstance(word, str) else say(self._masked(word, by))

    def against(self, reasons: Iterable[Reason]) -> str:
        said = dict.fromkeys(map(self._reason, reasons))
        return "; ".join(list(said)[:_MOST_REASONS])

    def _reason(self, reason: Reason) -> str:
        about = reason.values.get("actor")
        is_of_a_foe = isinstance(about, Combatant) and not self.knows_numbers_of(about.id)
        if is_of_a_foe and reason.key not in _PLAIN_TO_SEE:
            return tr("seat_play.not_allowed")
        return self.say(Word(reason.key, reason.values))

    def _masked(self, word: Word, by: str) -> Word:
        values = dict(word.values or {})
        if isinstance(actor := values.get("actor"), Combatant):
            by = actor.id
        for name, value in values.items():
            if by and name in ("power", "ability") and not self.knows_powers_of(by):
                values[name] = Word("players.unnamed")
            else:
                values[name] = self._value(value, by)
        return Word(word.key, values)

    def _value(self, value: object, by: str) -> object:
        if isinstance(value, Combatant):
            return self.name(value.id)
        if isinstance(value, Word | Reason):
            return self._masked(Word(value.key, value.values), by)
        if type(value) in (list, tuple):
            assert isinstance(value, list | tuple)
            return [self._value(item, by) for item in value]
        return value
