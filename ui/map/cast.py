"""The GM's tokens. Those who are not on the map wait in rows below it."""

from collections.abc import Collection

from gm_assistant.rules.core import on_map
from gm_assistant.rules.core.fight import AnyFight
from gm_assistant.rules.core.geometry.layout import BattleMap
from ui.map.stage import Stage
from ui.map.tokens import Look, Standing

_IN_A_ROW = 22


class Cast:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._fight: AnyFight | None = None
        self._states: dict[str, tuple[str, ...]] = {}

    def standing(self, fight: AnyFight, map: BattleMap) -> tuple[dict[str, Standing], float]:
        """With the depth of the rows below the map."""
        guide, roster = self._stage.guide, self._stage.desk.campaign.roster
        sides, rules = fight.sides(), on_map.rules_of(fight)
        gap, waiting, tokens = max(map.width, map.height) / _IN_A_ROW, 0, {}
        across = max(1, int(map.width / gap + 0.01))
        self._word_states(fight)
        for id, one in fight.who.items():
            if one.away:
                continue
            at, radius = one.at, rules.radius(one.sheet.base)
            if at is None:
                row, place = divmod(waiting, across)
                at, radius = ((place + 0.5) * gap, map.height + (row + 0.6) * gap), min(radius, gap * 0.4)
                waiting += 1
            look = Look(
                str(one.number),
                sides.index(one.side),
                one.life / one.sheet.life,
                None if one.sheet_id is None else roster.kept_portrait(one.sheet_id),
                self._states[id],
                down=not one.life,
                turn=id == fight.turn,
                faint=one.gm_only or guide.is_in_stealth(fight, id),
                note=guide.note(fight, id),
            )
            tokens[id] = Standing(at, radius, look)
        return tokens, (-(-waiting // across) + 0.4) * gap if waiting else 0

    def _word_states(self, fight: AnyFight) -> None:
        """Only of those whom the step has changed."""
        presenter, before = self._stage.desk.campaign.system.presenter, self._fight
        kept = before.who if before and presenter.row_setting(before) == presenter.row_setting(fight) else {}
        self._fight, self._states = (
            fight,
            {
                id: self._states[id]
                if kept.get(id) is one
                else tuple(chip.text for chip in presenter.row(fight, id).chips)
                for id, one in fight.who.items()
            },
        )


def marked(
    tokens: dict[str, Standing], selected: Collection[str], targets: Collection[str]
) -> dict[str, Standing]:
    return tokens | {
        id: tokens[id]._replace(look=tokens[id].look._replace(selected=id in selected, target=id in targets))
        for id in (*selected, *targets)
        if id in tokens
    }
