"""A step before it is handed in: who acts, the chosen action, its picks, and the dice typed so far."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from gm_assistant.rules.core.answer_keys import key_of
from gm_assistant.rules.core.commands import Command
from gm_assistant.rules.core.dice import Roll
from gm_assistant.rules.core.events import Reason
from gm_assistant.rules.core.fight import AnyFight
from gm_assistant.services.fights.play import Play
from gm_assistant.services.session import composing, offers
from gm_assistant.services.session.composing import Plan
from gm_assistant.services.session.entry import Entries
from gm_assistant.services.session.gathering import Gathering
from gm_assistant.services.session.outlooks import Outlooks
from gm_assistant.views.core.form import Action, Form, OptionPick, TargetPick

if TYPE_CHECKING:
    from gm_assistant.rules.core.replay import Taken


class Choices(NamedTuple):
    """All that the GM has said of a step. Going back is returning to earlier ones."""

    action: str  # "" leaves it to the system's preference
    picked: dict[str, object]
    aim: str = ""  # the pick that digits go to


class Draft:
    """It stores nothing and tells nobody: the `Composer` does both."""

    def __init__(self, play: Play) -> None:
        self._play = play
        self.actor = ""
        self.singled_out = False  # the GM selected the actor, who does not merely have the turn
        self.actions: list[Action] = []
        self.offers: dict[str, Plan] = {}  # each turn action, as it is before any pick
        self.choices = Choices("", {})
        self.trail: list[Choices] = []
        self.plan: Plan | None = None
        self.rolls: tuple[Roll, ...] = ()
        self.reasons: list[Reason] = []
        self.cautions: list[Reason] = []  # what the GM should know, though the rules allow the step
        self.outlooks = Outlooks(play, {})
        self.own_dice = Entries()
        self.undone: Taken | None = None  # the step whose form and dice have come back
        self._first_undone: tuple[Roll, ...] = ()
        self._gathering: Gathering[AnyFight] | None = None

    @property
    def form(self) -> Form:
        return self.plan.form if self.plan else Form({})

    @property
    def gathering(self) -> Gathering[AnyFight] | None:
        """Only while its round is the next to begin."""
        kept = self._gathering
        return kept if kept and self.action(kept.declarations.action) else None

    @property
    def declaring(self) -> Gathering[AnyFight] | None:
        """The gathering, if its action is the one in hand."""
        kept = self._gathering
        return kept if kept and self.plan and self.plan.action.id == kept.declarations.action else None

    @property
    def dice(self) -> Entries:
        return self.declaring.dice if self.declaring else self.own_dice

    @property
    def usual_actor(self) -> str:
        fight = self._play.fight
        if self._play.is_party:
            return self.actor if self.actor in fight.who else next(iter(fight.who), "")
        return "" if fight.over else str(fight.turn)

    def action(self, id: str) -> Action | None:
        return next((action for action in self.actions if action.id == id), None)

    def begin(self, actor: str, singled_out: bool, gathering: Gathering[AnyFight] | None = None) -> None:
        self.undone, self._gathering = None, gathering or self._gathering
        self.actor, self.singled_out, self.trail = actor, singled_out, []
        self.own_dice.clear()
        self.offer()
        self.set(Choices("", {}))

    def next_ahead(self) -> "Draft | None":
        """What `begin` would make for whoever has the turn, with its odds. This draft stays as it is."""
        ahead = Draft(self._play)
        ahead.begin(self.usual_actor, singled_out=False)
        if ahead._gathering and self._gathering and self._gathering.round == self._play.fight.round:
            return None  # something may have been declared already
        if plan := ahead.plan:
            ahead.outlooks.of_plan(plan, ahead.dice.tweaks)
            for pick in plan.form.picks:
                if isinstance(pick, OptionPick) and pick.weighed:
                    ahead.outlooks.of_options(plan, pick, ahead.dice.tweaks)
        return ahead

    def begin_as(self, ahead: "Draft") -> None:
        """`begin`, with its work taken from `next_ahead`."""
        self.undone, self._gathering = None, ahead._gathering or self._gathering
        self.actor, self.singled_out, self.trail = ahead.actor, False, []
        self.actions, self.offers, self.choices = ahead.actions, ahead.offers, ahead.choices
        self.plan, self.rolls, self.reasons = ahead.plan, ahead.rolls, ahead.reasons
        self.cautions, self.outlooks = ahead.cautions, ahead.outlooks
        self.own_dice.clear()
        self.dice.ask_for(self.rolls, any_purpose=True)

    def offer(self) -> None:
        """List the actions anew, for the fight and the language as they are."""
        self.actions = offers.actions_of(self._play, self.actor)
        self._gather()
        self.offers = {it.id: self.plan_of(it, {}) for it in self.actions if it.group == "turn"}

    def set(self, choices: Choices) -> None:
        self.choices = choices
        if action := self.action(choices.action):
            self._adopt(self.plan_of(action, choices.picked))
        else:
            self._adopt(offers.preferred(self._play, self.actor, self.actions, self._untouched))

    def give_back(self, undone: "Taken") -> None:
        """Fill in the dice of the present plan as they fell, the later ones too."""
        self.undone, self._first_undone = undone, self.rolls
        self._adopt(self.plan)
        fallen = list(undone.thrown)
        for roll, entry in self.dice.lines:
            if pair := next((it for it in fallen if key_of(it[0]) == key_of(roll)), None):
                fallen.remove(pair)
                entry.fill(*pair)

    def pinned(self) -> Choices:
        """The choices with the present action in them, even if it was only preselected."""
        return self.choices._replace(action=self.plan.action.id if self.plan else "")

    def without_the_departed(self, choices: Choices) -> Choices:
        who, picked = self._play.fight.who, dict(choices.picked)
        for pick in self.form.picks:
            if isinstance(pick, TargetPick) and pick.name in picked:
                picked[pick.name] = {id: share for id, share in pick.value.items() if id in who}
        return choices._replace(picked=picked)

    def plan_with(self, command: Callable[[], Command]) -> None:
        assert self.plan
        self._adopt(self.plan_of(self.plan.action._replace(plan=lambda form: command()), {}))

    def plan_of(self, action: Action, picked: dict[str, object]) -> Plan:
        selected = self.actor if self.singled_out else ""
        return composing.plan(
            self._play.system.ruleset, self._play.fight, action, picked, selected, self._shelf
        )

    def try_out(self, plan: Plan) -> tuple[tuple[Roll, ...], list[Reason]]:
        return composing.try_out(self._play.system.ruleset, self._play.fight, plan)

    def _shelf(self, name: str) -> Sequence[object]:
        books = self._play.campaign.books
        return books.entries(name) if name in books.shelves else ()

    def _untouched(self, action: Action) -> Plan:
        return self.offers.get(action.id) or self.plan_of(action, {})

    def _adopt(self, plan: Plan | None) -> None:
        self.plan = plan
        self.rolls, self.reasons = self.try_out(plan) if plan else ((), [])
        self.rolls += self._later_undone()
        ruleset, command = self._play.system.ruleset, plan.command if plan and plan.forcible else None
        self.cautions = ruleset.cautions(self._play.fight, command) if command else []
        self.outlooks = Outlooks(self._play, self.choices.picked)
        self.dice.ask_for(self.rolls, any_purpose=True)

    def _later_undone(self) -> tuple[Roll, ...]:
        """The damage die stays with another target or answer, but not with another power."""
        if self.undone is None or self.plan is None or self.declaring:
            return ()
        later = [roll for roll, _ in self.undone.thrown[len(self._first_undone) :]]
        if self.plan.command == self.undone.command:
            return tuple(later)
        now, then = (
            [it for it in rolls if it.roller == self.actor] for rolls in (self.rolls, self._first_undone)
        )
        return tuple(roll for roll in later if roll.roller == self.actor) if now and now == then else ()

    def _gather(self) -> None:
        fight = self._play.fight
        empty = self._play.system.presenter.declarations(fight)
        if empty is None or self.action(empty.action) is None:
            return
        if self._gathering is None or self._gathering.round != fight.round:
            self._gathering = Gathering(empty)
        self._gathering.declarations.fight = fight
        self.actions = [self._gathering.in_place_of(action) for action in self.actions]
