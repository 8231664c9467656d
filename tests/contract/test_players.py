"""What the players' screen and log give away in random fights."""

import re
from itertools import product

import pytest

from gm_assistant.services.fights.encounters import Group
from gm_assistant.services.viewers.audience import Disclosure, audience_of, set_disclosure
from gm_assistant.services.viewers.player_view import player_view
from gm_assistant.text.catalog import LANGUAGES, speaking, tr
from tests.contract.random_gm import SYSTEMS, RandomGm, cast_of, seeds

DISCLOSURES = [
    Disclosure(life=life, spell_names=names)
    for life, names in product(("exact", "word", "nothing"), (False, True))
]


def branded(sheet, brand, **changes):
    """Every Skill, spell and ability has the brand in its name, so that a leak can be seen."""
    lists = {
        field: tuple(entry.but(name=f"{brand} {number}{field}") for number, entry in enumerate(value))
        for field, value in sheet
        if isinstance(value, tuple) and value and hasattr(value[0], "name")
    }
    return sheet.but(**lists | changes)


class SecretiveGm(RandomGm):
    """Keeps the secret: nobody is revealed, renamed or brought in."""

    RARE = RandomGm.RARE | {"mark": 0, "reveal": 0, "join": 0, "leave": 0.6}

    def __init__(self, path, system, seed):
        cast = cast_of(system)
        foes = cast[-1][1]
        seen = [(branded(sheet, "HEX" if side == foes else "Own"), side) for sheet, side in cast]
        lurkers = [
            (branded(sheet, "SECRET", name=f"SECRET {number}", kind="npc"), side if number % 2 else "SECRETS")
            for number, (sheet, side) in enumerate(cast[1:])
        ]
        super().__init__(path, system, seed, [*seen, *lurkers])
        self.foes, self.pack = foes, cast[-1][0].name
        ids, lineup = list(self.sides), []
        for id in [*ids[: len(seen) + 1], *self.random.sample(ids[len(seen) + 1 :], 2)]:
            count = 4 if id == ids[len(seen) - 1] else 1
            lineup.append(
                Group(sheet_id=id, side=self.sides[id], count=count, gm_only=id in ids[len(seen) :])
            )
        self.random.shuffle(lineup)
        self.play = self.campaign.start(self.campaign.encounters.add("SECRET ambush", lineup))
        self.take(self.system.ruleset.command("mark", target=f"{self.pack} 2", gm_only=True))

    def edit_a_sheet(self):
        self.change_a_house_rule()


@pytest.fixture(params=SYSTEMS)
def gm(request, tmp_path, seed):
    with SecretiveGm(tmp_path / "secret.db", request.param, seed) as gm:
        yield gm


def players_log(play):
    audience = audience_of(play)
    return "\n".join(str(line) for entry in play.history.entries() for line in audience.lines(entry))


def assert_no_trace(gm, shown, disclosure):
    assert not re.findall(".{0,80}SECRET.{0,80}", shown)
    # Of the four, the second is hidden.
    assert f"{gm.pack} 4" not in shown
    assert disclosure.spell_names or not re.findall(".{0,80}HEX.{0,80}", shown)


@seeds(3)
def test_the_players_learn_only_what_the_gm_discloses(gm):
    for _ in range(12):
        disclosure = gm.random.choice(DISCLOSURES)
        set_disclosure(gm.campaign, disclosure)
        for _ in range(10):
            gm.do_something()
            if not gm.play.history.cursor:
                gm.play.redo()
            view, fight = player_view(gm.play), gm.play.fight
            assert_no_trace(gm, repr(view), disclosure)
            seen = [fight.who[id] for id in gm.system.presenter.order(fight) if not fight.who[id].gm_only]
            for row, one in zip(view.rows, seen, strict=True):
                assert row.foe == (one.side == gm.foes) or not any(it.sheet.kind == "pc" for it in seen)
                exact = not row.foe or disclosure.life == "exact"
                assert (row.life == f"{one.life} / {one.sheet.life}") == (row.life_share is not None) == exact
                assert exact or not re.search(r"\d", row.life)
                assert exact or disclosure.life == "word" or row.life in ("", tr("players.down"))
                assert row.now or one.id != fight.turn
            waiting = [fight.turn, *gm.system.presenter.upcoming(fight)]
            assert sum(row.now for row in view.rows) == any(one.id in waiting for one in seen)
    gm.take(gm.system.ruleset.command("end_fight", winner="SECRETS"))
    for disclosure, language in product(DISCLOSURES[:2], LANGUAGES):
        set_disclosure(gm.campaign, disclosure)
        with speaking(language):
            assert players_log(gm.play)
            assert_no_trace(gm, players_log(gm.play) + repr(player_view(gm.play)), disclosure)
    if gm.system.party:
        assert "SECRET" not in repr(player_view(gm.campaign.party())) + players_log(gm.campaign.party())
