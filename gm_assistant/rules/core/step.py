"""A step being worked out. Rules change the fight only through it."""

from collections.abc import Iterable, Sequence
from typing import Any, Generic, Protocol

from typing_extensions import TypeVar

from gm_assistant.rules.core.answers import Answers, AnyChoice, Choice, Shares, TargetChoice
from gm_assistant.rules.core.commands import Join
from gm_assistant.rules.core.dice import KeptRoll, Roll, Term, Throw, Total, can_show, total_of
from gm_assistant.rules.core.effects import Effect, Firing, Moment
from gm_assistant.rules.core.events import Event, Reason, Refused, Word, meaningless
from gm_assistant.rules.core.fight import AnyFight, Combatant, Entrant
from gm_assistant.rules.core.formulas.bound import Bound
from gm_assistant.rules.core.model import State, with_field
from gm_assistant.rules.core.sheet import HouseRules, Sheet
from gm_assistant.rules.core.throws import counted, joint_total, parts_of
from gm_assistant.rules.core.throws import impossible_throw as impossible_throw

# With this default a bare `Step`, `Ruleset` or `System` is one of whichever system.
F = TypeVar("F", bound=AnyFight, default=AnyFight)
_MOST_TOTALS_KEPT = 128  # of one roll


class StepRules(Protocol[F]):
    """What a step asks of its system. `Ruleset` says what each of these is for."""

    def armor(self, fight: F, id: str) -> Total: ...

    def number(self, one: Combatant, name: str) -> Term | None: ...

    def formula_roll(self, one: Combatant, purpose: str, text: str) -> Roll: ...

    def bind_in(self, fight: F, one: Combatant, text: str, check: bool) -> Bound: ...

    def roll_in(self, fight: F, one: Combatant, purpose: str, text: str) -> Roll: ...

    def loss_roll(self, fight: F, id: str, damage: int) -> Roll | None: ...

    def sheet_warnings(self, sheet: Sheet, rules: HouseRules) -> list[Reason]: ...

    def enlist(self, entrant: Entrant, number: int) -> Combatant: ...

    def effects_on(self, fight: F, id: str) -> Sequence[Effect]: ...

    def run_triggers(self, step: "Step[F]", last: bool) -> None: ...

    def joined(self, step: "Step[F]", ids: Sequence[str], command: Join) -> None: ...

    def put_down(self, step: "Step[F]", ids: Sequence[str]) -> None: ...

    def map_rescaled(self, step: "Step[F]", scale: float | None) -> None: ...

    def leaving(self, step: "Step[F]", id: str) -> None: ...

    def life_changed(self, step: "Step[F]", id: str, before: int) -> None: ...

    def revised(self, step: "Step[F]", ids: Sequence[str]) -> None: ...


class Step(Generic[F]):
    """tools/mypy_plugin.py checks the changes given to `set` and `update` against the fields."""

    def __init__(self, ruleset: StepRules[F], fight: F, answers: Answers, force: bool) -> None:
        self.ruleset = ruleset
        self.fight = fight
        self.rules_before: HouseRules = fight.rules
        self.force = force
        self.events: list[Event] = []
        self.thrown: list[tuple[Roll, Throw]] = []
        self.chosen: list[tuple[AnyChoice, object]] = []
        self.due: list[Firing] = []  # the queue of triggers
        self.causes: tuple[Firing, ...] = ()  # the trigger being run, and those that led to it
        self.fired = 0
        self.fallen: tuple[str, ...] = ()  # who has gone down in this step
        self.app_rolls = False  # the GM has told the app to roll all that is left of this step
        self.quiet = False  # nobody will read its log, so it keeps none
        self._answers = answers

    def set(self, **changes: object) -> None:
        self.fight = State.changed(self.fight, changes)

    def update(self, id: str, /, **changes: object) -> None:
        who = self.fight.who.copy()
        who[id] = who[id].changed(changes)
        self.fight = with_field(self.fight, "who", who)

    def log(self, key: str, rule: str, /, **values: object) -> None:
        if not self.quiet:
            self.events.append(Event(key, rule, values))

    def require(self, reasons: Iterable[Reason]) -> None:
        """Refuse the step for these reasons, unless the GM forces it past them (GM-1)."""
        found = list(reasons)
        if not found:
            return
        if not self.force or not all(reason.forcible for reason in found):
            raise Refused(found)
        for reason in found:
            self.log("event.forced", "GM-1", broken=reason.rule, reason=reason)

    def roll(self, *rolls: Roll) -> list[Total]:
        """Ask for these rolls together, as one form."""
        if self.app_rolls:
            rolls = tuple([roll._replace(by_app=True) for roll in rolls])
        for roll in rolls:
            if type(roll) is not KeptRoll and (roll.shape or not roll.dice.groups):
                return self._roll_shaped(rolls)
        throws = self._answers.throws(rolls) if rolls else ()
        totals: list[Total] = []
        for roll in rolls:
            thrown = throws[len(totals)]
            known = roll.totals.get(thrown) if type(roll) is KeptRoll else None
            # By identity, since equal throws may differ in their single dice.
            if known and known[0] is thrown:
                self.thrown.append((roll, thrown))
                totals.append(known[1])
            else:
                totals.append(self._total(roll, thrown))
        return totals

    def _total(self, roll: Roll, thrown: Throw) -> Total:
        accepted = self._accepted(roll, thrown)
        total = total_of(roll, accepted)
        if type(roll) is KeptRoll and len(roll.totals) < _MOST_TOTALS_KEPT and can_show(roll, accepted.faces):
            roll.totals[accepted] = accepted, total
        return total

    def _roll_shaped(self, rolls: Sequence[Roll]) -> list[Total]:
        """Later groups of dice get a form of their own, unless that would reorder one roller's dice."""
        asked = [roll for roll in rolls if roll.dice.groups]
        parts = [parts_of(roll) for roll in rolls]
        if len({roll.roller for roll in asked}) < len(asked):
            firsts = laters = iter(self._throws([part for own in parts for part in own]))
        else:
            firsts = iter(self._throws(asked))
            laters = iter(self._throws([part for own in parts for part in own[1:]]))
        totals = []
        for roll, own in zip(rolls, parts, strict=True):
            warnings: list[str] = []
            totals.append(joint_total(roll, [next(laters if it.part else firsts) for it in own], warnings))
            for warning in dict.fromkeys(warnings):
                self.log("formula.warning", "GM-7", what=Word(roll.purpose), reason=Word(warning))
        return totals

    def _throws(self, rolls: list[Roll]) -> list[Throw]:
        answers = self._answers.throws(rolls) if rolls else ()
        return [self._accepted(roll, thrown) for roll, thrown in zip(rolls, answers, strict=True)]

    def _accepted(self, roll: Roll, thrown: Throw) -> Throw:
        faces = thrown.faces
        if not can_show(roll, faces):
            self.require([impossible_throw(roll, faces)])
        if len(faces) > 1 or type(faces[0]) is not int:
            thrown = counted(roll, thrown)
        self.thrown.append((roll, thrown))
        return thrown

    def choose(self, choice: Choice) -> Any:
        answer = self._answers.choice(choice)
        option = next((option for option in choice.options if option.value == answer), None)
        if option is None:
            raise Refused([meaningless("refusal.no_such_answer", answer=str(answer))])
        self.require(option.reasons)
        self.chosen.append((choice, option.value))
        return option.value

    def choose_targets(self, choice: TargetChoice) -> Shares:
        answer = self._answers.choice(choice)
        if not isinstance(answer, dict) or not _are_shares(answer, choice.among):
            raise Refused([meaningless("refusal.no_such_answer", answer=str(answer))])
        self.chosen.append((choice, answer))
        return answer

    def announce(
        self,
        moment: Moment,
        id: str,
        *,
        other: str = "",
        amount: int = 0,
        effects: Sequence[Effect] | None = None,
    ) -> None:
        """Queue the triggers that this moment fires: of all that lies on a combatant, or of `effects`."""
        for effect in self.ruleset.effects_on(self.fight, id) if effects is None else effects:
            for trigger in effect.triggers:
                if trigger.when == moment:
                    firing = Firing(trigger, effect, id, other, amount, self.causes)
                    if not firing.repeats_a_cause():
                        self.due.append(firing)

    def run_triggers(self) -> None:
        """For a rule that goes on from their outcome. Otherwise they run once the command is played."""
        if self.due:
            self.ruleset.run_triggers(self, last=False)

    def hit(self, attacker: str, target: str, lost: int) -> None:
        """A strike has landed, and takes this much life."""
        if self.ruleset.effects_on(self.fight, attacker) or self.ruleset.effects_on(self.fight, target):
            self.announce("hits", attacker, other=target, amount=lost)
            self.announce("is_hit", target, other=attacker, amount=lost)
        self.add_life(target, -lost)
        self.run_triggers()

    def refit(self, one: Combatant) -> None:
        """Put in a combatant under an edited sheet. A new maximum may change its life, but is no wound."""
        change = one.life - self.fight.who[one.id].life
        self.set(who=self.fight.who | {one.id: one})
        if change:
            self.announce("life_changes", one.id, amount=change)

    def set_life(self, id: str, life: int) -> None:
        """The only way to wound or heal (GM-2)."""
        one = self.fight.who[id]
        if life < 0:
            life = 0
        elif life > one.sheet.life:
            life = one.sheet.life
        if life == one.life:
            if one.life_before_cap:
                self.update(id, life_before_cap=0)
            return
        self.update(id, life=life, life_before_cap=0)
        if not life:
            self.fallen += (id,)
            self.log("event.down", "GM-2", target=one)
        elif not one.life:
            self.log("event.raised", "GM-2", target=one)
        if effects := self.ruleset.effects_on(self.fight, id):
            self.announce("life_changes", id, amount=life - one.life, effects=effects)
            if life < one.life:
                self.announce("loses_life", id, amount=one.life - life, effects=effects)
            if not life:
                self.announce("goes_down", id, effects=effects)
        self.ruleset.life_changed(self, id, one.life)

    def add_life(self, id: str, amount: int) -> None:
        self.set_life(id, self.fight.who[id].life + amount)


def _are_shares(answer: dict[Any, Any], among: Sequence[str]) -> bool:
    for id, share in answer.items():
        if id not in among or share not in ("whole", "half", "none"):
            return False
    return True
