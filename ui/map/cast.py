"""The GM's tokens. Those who are not on the map wait in rows below it."""

from collections.abc import Collection

from gm_assistant.rules.core import on_map
from gm_assistant.rules.core.fight import AnyFight
from gm_assistant.rules.core.geometry.layout import BattleMap
from ui.map.stage import Stage
from ui.map.tokens import Look, Standing

_IN_A_ROW = 22


def standing_of(stage: Stage, fight: AnyFight, map: BattleMap) -> tuple[dict[str, Standing], float]:
    """With the depth of the rows below the map."""
    campaign, sides, rules = stage.desk.campaign, fight.sides(), on_map.rules_of(fight)
    gap, waiting, tokens = max(map.width, map.height) / _IN_A_ROW, 0, {}
    across = max(1, int(map.width / gap + 0.01))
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
            None if one.sheet_id is None else campaign.roster.kept_portrait(one.sheet_id),
            tuple(chip.text for chip in campaign.system.presenter.row(fight, id).chips),
            down=not one.life,
            turn=id == fight.turn,
            faint=one.gm_only or stage.guide.is_in_stealth(fight, id),
            note=stage.guide.note(fight, id),
        )
        tokens[id] = Standing(at, radius, look)
    return tokens, (-(-waiting // across) + 0.4) * gap if waiting else 0


def marked(
    tokens: dict[str, Standing], selected: Collection[str], targets: Collection[str]
) -> dict[str, Standing]:
    return tokens | {
        id: tokens[id]._replace(look=tokens[id].look._replace(selected=id in selected, target=id in targets))
        for id in (*selected, *targets)
        if id in tokens
    }
