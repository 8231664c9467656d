"""After an undo, the step's form comes back as it was filled in, with its dice (GM-4)."""

from typing import NamedTuple

from gm_assistant.rules.core.documents import Document
from gm_assistant.rules.core.fight import AnyFight
from gm_assistant.services.fights.history import RECENT_STEPS, Entry
from gm_assistant.services.fights.play import Play
from gm_assistant.services.session.draft import Choices, Draft
from gm_assistant.services.session.gathering import Gathering
from gm_assistant.views.core.form import TextPick


class _Filled(NamedTuple):
    direction: Document
    actor: str
    singled_out: bool
    choices: Choices
    gathering: Gathering[AnyFight] | None


class FilledForms:
    """The last forms, as they were typed. That of any other step is worked out from its command."""

    def __init__(self, play: Play) -> None:
        self._play = play
        self._kept: dict[int, _Filled] = {}

    def keep(self, draft: Draft) -> None:
        """Call it once the draft has become the last step."""
        if last := self._play.history.last:
            filled = _Filled(last.direction, draft.actor, draft.singled_out, draft.pinned(), draft.declaring)
            self._kept[last.number] = filled
            self._kept.pop(last.number - RECENT_STEPS, None)

    def bring_back(self, draft: Draft, undone: Entry, after: AnyFight) -> bool:
        """False if the draft is to start afresh, in whatever state this leaves it."""
        from gm_assistant.services.fights.recall import recall
        from gm_assistant.services.session.filling import filling_of

        play = self._play
        if not undone.is_played or undone.automatic or undone.link or after.over:
            return False
        recalled = recall(play.system.ruleset, undone.direction, play.fight, after)
        if recalled is None:
            return False
        taken, filled = recalled.taken, self._kept.get(undone.number)
        if filled is None or filled.direction != undone.direction:
            found = filling_of(play.system, play.fight, taken.command)
            if found is None:
                return False
            filled = _Filled({}, found.actor, False, Choices(found.action.id, found.picked), None)
        draft.begin(filled.actor, filled.singled_out, filled.gathering)
        draft.set(filled.choices._replace(aim=""))
        if draft.plan is None or draft.plan.action.id != filled.choices.action or draft.plan.command is None:
            return False
        # A bare Wait or Remove holds nothing to correct, and left in the form it would take the next Enter.
        picks, is_turn = draft.form.picks, draft.plan.action.group == "turn"
        if not (taken.thrown or any(is_turn or isinstance(pick, TextPick) for pick in picks)):
            return False
        draft.give_back(taken)
        return True
