"""From a command back to the form that makes it: the action, and what to pick in it.

An action's plan only goes one way, so picks are tried until it gives this very command.
"""

from collections.abc import Iterator
from typing import NamedTuple

from pydantic import ValidationError

from gm_assistant.rules.core.commands import Command
from gm_assistant.rules.core.events import Refused
from gm_assistant.rules.core.fight import AnyFight
from gm_assistant.systems.system import System
from gm_assistant.views.core.form import Action, FlagPick, Form, OptionPick, Pick, TargetPick

_Picked = dict[str, object]
_Leaves = dict[tuple[str, ...], object]
_NO_COMMAND = 1000  # further from a command than any other command is


class Filling(NamedTuple):
    actor: str
    action: Action
    picked: _Picked


def filling_of(system: System, fight: AnyFight, command: Command) -> Filling | None:
    """None if no form makes this command."""
    named = vars(command).get("actor")
    actor = named if named in fight.who else fight.turn
    goal = _Goal(fight, command)
    actions = sorted(system.presenter.actions(fight, actor), key=lambda action: action.id != command.do)
    # Most commands name their fields as the form does its picks, so that is tried on every action first.
    for search in (goal.by_name, goal.by_trial):
        for action in actions:
            if not (found := search(action, {})).distance:
                return Filling(actor, action, found.picked)
    return None


class _Try(NamedTuple):
    distance: int  # how many values differ from the goal's
    picked: _Picked
    picks: list[Pick]
    unshown: set[str]  # picks that have no field, such as a path on the map


def _leaves(value: object, path: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], object]]:
    if isinstance(value, dict):
        for key, item in value.items():
            yield from _leaves(item, (*path, key))
    if not isinstance(value, dict) or not value:
        yield path, value


class _Goal:
    def __init__(self, fight: AnyFight, command: Command) -> None:
        self._who = fight.who
        self._kind = type(command)
        self._fields = command.model_dump()
        self._leaves: _Leaves = dict(_leaves(self._fields))
        self._named = {path[-1]: value for path, value in self._leaves.items() if path} | self._fields
        if "others" in self._fields:
            # A form asks for a group at once.
            first = self._fields.get("actor") or self._fields.get("target")
            self._named["targets"] = (first, *self._fields["others"])

    def by_name(self, action: Action, picked: _Picked) -> _Try:
        """Each pick not yet made takes the value of the field of its name. One may bring up others."""
        while True:
            made = self._try(action, picked)
            guesses = {
                pick.name: value
                for pick in made.picks
                if pick.name not in picked and (name := pick.name.partition(":")[0]) in self._named
                for value in self._as_value_of(pick, self._named[name])
            }
            guesses |= {
                it: self._fields[it] for it in made.unshown if it not in picked and self._fields.get(it)
            }
            if not guesses:
                return made
            picked = picked | guesses

    def by_trial(self, action: Action, picked: _Picked) -> _Try:
        best = self.by_name(action, picked)
        tried: set[str] = set()
        while best.distance and (pick := next((it for it in best.picks if it.name not in tried), None)):
            tried.add(pick.name)
            tries = [self.by_name(action, best.picked | {pick.name: it}) for it in self._candidates(pick)]
            # A required pick must have some value before any command can be compared.
            lacking = getattr(pick, "required", False) and not pick.value
            best = min([*tries, best] if lacking else [best, *tries], key=lambda it: it.distance)
        return best

    def _try(self, action: Action, picked: _Picked) -> _Try:
        form = Form(picked)
        try:
            command = action.plan(form)
        except (ValidationError, Refused):
            command = None
        unshown = form.looked_at - {pick.name for pick in form.picks}
        if command is None or form.missing or type(command) is not self._kind:
            return _Try(_NO_COMMAND, picked, form.picks, unshown)
        own, goal = dict(_leaves(command.model_dump())), self._leaves
        return _Try(sum(own.get(path) != goal.get(path) for path in own | goal), picked, form.picks, unshown)

    def _candidates(self, pick: Pick) -> list[object]:
        if isinstance(pick, OptionPick):
            return [option.value for option in pick.options]
        if isinstance(pick, FlagPick):
            return [not pick.value]
        values = self._fields.values() if isinstance(pick, TargetPick) else self._leaves.values()
        return [value for field in values if field is not None for value in self._as_value_of(pick, field)]

    def _as_value_of(self, pick: Pick, field: object) -> list[object]:
        """Empty if the pick cannot hold it."""
        if isinstance(pick, OptionPick):
            return [option.value for option in pick.options if option.value == field][:1]
        if isinstance(pick, FlagPick):
            return [field] if isinstance(field, bool) else []
        if isinstance(pick, TargetPick):
            ids = (field,) if isinstance(field, str) else () if field is None else field
            if not isinstance(ids, tuple | dict) or not all(
                type(id) is str and id in self._who for id in ids
            ):
                return []
            return [ids if isinstance(ids, dict) else dict.fromkeys(ids, "whole")]
        if field is None:
            return [""]
        if type(field) is float:
            return [f"{field:g}"]
        if type(field) is int and field < 0 and pick.signed:
            return [f"={field}"]  # a bare minus would be a change
        return [str(field)] if type(field) is int or (type(field) is str and not pick.numeric) else []
