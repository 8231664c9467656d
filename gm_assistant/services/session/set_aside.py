"""A step that players have a part in, kept with its dice while the GM has another form open."""

from typing import NamedTuple

from gm_assistant.rules.core.events import Word
from gm_assistant.rules.core.fight import AnyFight
from gm_assistant.services.session.draft import Choices, Draft
from gm_assistant.services.session.entry import Entries
from gm_assistant.services.session.midway import Midway


class SetAside(NamedTuple):
    actor: str
    singled_out: bool
    choices: Choices
    dice: Entries
    midway: Midway | None
    announced: bool
    sent_by: str
    foes_wait: bool
    word: Word | None
    fight: AnyFight  # as it was then

    def holds_in(self, fight: AnyFight) -> bool:
        """It lapses with its turn, and when someone that it names has left."""
        named = (it for picked in self.choices.picked.values() if isinstance(picked, dict) for it in picked)
        has_left = any(id in self.fight.who and id not in fight.who for id in (self.actor, *named))
        return not (has_left or fight.over) and (fight.round, fight.turn) == (
            self.fight.round,
            self.fight.turn,
        )

    def put_into(self, draft: Draft) -> bool:
        """False if its action is not on offer any more."""
        draft.begin(self.actor, self.singled_out)
        if draft.action(self.choices.action) is None:
            return False
        draft.own_dice = self.dice
        draft.set(self.choices)
        if self.midway:
            self.midway.follow()
        return True
