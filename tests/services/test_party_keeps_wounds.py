"""No wound, counter, item or effect changes unless a step changed it."""

import os
from random import Random

import pytest

from gm_assistant.rules.irn.sheet import IrnSheet
from gm_assistant.services.campaign import Campaign
from gm_assistant.services.fights.encounters import Group
from gm_assistant.services.forecasting.forecasts import fight_of_encounter
from gm_assistant.services.transfer.exporting import log_text
from gm_assistant.services.viewers.player_view import player_view
from tests.services.night import BARON, HERO, do, edit, lives, new_campaign, start


@pytest.fixture
def campaign(tmp_path):
    with new_campaign(tmp_path / "night.db") as campaign:
        edit(campaign, HERO, life=20, counters={"Arrows": 10, "Potions": 3})
        yield campaign


def hero(play):
    return play.fight.who["Hero"]


def life(play):
    return hero(play).life, hero(play).sheet.life


@pytest.mark.parametrize("typed", [(2, 25), (3, 30), (12, 1, 25), (200, 20)])
@pytest.mark.parametrize("where", ["party", "fight"])
def test_a_half_typed_maximum_neither_heals_nor_hurts(campaign, where, typed):
    play = campaign.party() if where == "party" else start(campaign)
    do(play, "set_life", target="Hero", life=12)
    for maximum in typed:
        edit(campaign, HERO, life=maximum)
        campaign.catch_up(play)
        assert life(play) == (min(12, maximum), maximum)
        do(play, "note", text="A step between the edits")


def test_a_hidden_wound_goes_into_a_fight_and_back_and_a_rest_heals_it(campaign):
    party = campaign.party()
    do(party, "set_life", target="Hero", life=12)
    edit(campaign, HERO, life=3)
    do(start(campaign), "end_fight")
    edit(campaign, HERO, life=30)
    assert life(party) == (12, 30)
    edit(campaign, HERO, life=10)
    do(party, "rest", targets=["Hero"])
    edit(campaign, HERO, life=30)
    assert life(party) == (30, 30)


def test_an_untouched_fight_does_not_heal_under_a_new_maximum(campaign):
    first, second = start(campaign), start(campaign)
    do(first, "set_life", target="Hero", life=5)
    do(first, "end_fight")
    edit(campaign, HERO, life=25)
    campaign.catch_up(second)
    do(second, "end_fight")
    assert life(campaign.party()) == (5, 25)


def test_each_counter_and_effect_comes_home_by_itself(campaign):
    first, second = start(campaign), start(campaign)
    for fight, counter, value, effect in ((first, "Arrows", 2, "Limp"), (second, "Potions", 1, "Scar")):
        do(fight, "set_counter", target="Hero", counter=counter, value=value)
        do(fight, "add_effect", targets=["Hero"], effect={"name": effect})
        do(fight, "end_fight")
    state = campaign.party().snapshot()["who"]["Hero"]
    assert (state["counters"], state["effects"]) == ({"Arrows": 2, "Potions": 1}, ["Limp", "Scar"])
    assert "both" not in log_text(campaign.party(), players=False)


def test_the_log_says_when_two_fights_changed_the_same_number(campaign):
    for fight, left in ((start(campaign), 5), (start(campaign, "Mill"), 17)):
        do(fight, "set_life", target="Hero", life=left)
        do(fight, "end_fight")
    assert "Hero changed both in “Mill” and outside it" in log_text(campaign.party(), players=False)


@pytest.mark.parametrize("screen", ["fight", "party"])
def test_edits_reach_a_fight_whose_ending_is_undone(campaign, screen):
    fight = start(campaign)
    do(fight, "end_fight")
    edit(campaign, HERO, armor=4)
    campaign.set_house_rules(campaign.house_rules.but(skill_test=5))
    while fight.fight.over:
        (fight if screen == "fight" else campaign.party()).undo()
    assert (hero(fight).sheet.armor, fight.fight.rules.skill_test) == (4, 5)
    fight.redo()
    assert (fight.fight.over, hero(fight).sheet.armor) == (True, 4)


def test_an_edit_that_the_gm_undid_in_a_fight_stays_undone(campaign):
    fight = start(campaign)
    edit(campaign, HERO, armor=4)
    campaign.catch_up(fight)
    fight.undo()
    do(fight, "end_fight")
    fight.undo()
    assert (fight.history.cursor, hero(fight).sheet.armor) == (0, 0)


def test_house_rules_reach_a_fight_that_is_restored(campaign):
    fight = start(campaign)
    campaign.encounters.delete(fight.id)
    campaign.set_house_rules(campaign.house_rules.but(skill_test=5))
    campaign.encounters.restore(fight.id)
    assert fight.fight.rules.skill_test == 5


@pytest.mark.parametrize(("id", "name"), [(HERO, "Hero"), (BARON, "Baron")])
@pytest.mark.parametrize("how", ["deleted", "template"])
def test_one_whose_sheet_is_away_at_the_ending_keeps_the_wounds(campaign, how, id, name):
    fight, sheet = start(campaign), campaign.roster.get(id)
    do(fight, "set_life", target=name, life=7)
    campaign.roster.delete(id) if how == "deleted" else edit(campaign, id, kind="template")
    campaign.catch_up(fight)
    do(fight, "end_fight")
    assert name not in lives(campaign.party())
    campaign.roster.restore(id) if how == "deleted" else campaign.roster.save(id, sheet)
    assert lives(campaign.party())[name] == 7


def test_one_sent_away_from_the_party_enters_a_fight_still_hurt(campaign):
    do(campaign.party(), "set_life", target="Hero", life=7)
    do(campaign.party(), "leave", actor="Hero")
    assert life(start(campaign)) == (7, 20)


@pytest.mark.parametrize("where", ["party", "fight"])
def test_a_renamed_counter_is_one_counter_and_a_removed_one_goes(campaign, where):
    play = campaign.party() if where == "party" else start(campaign)
    do(play, "set_counter", target="Hero", counter="Arrows", value=4)
    do(play, "set_counter", target="Hero", counter="Made in play", value=1)
    for name in ("Arro", "B", "Bolts"):
        edit(campaign, HERO, counters={name: 10, "Potions": 3})
        campaign.catch_up(play)
    edit(campaign, HERO, counters={"Bolts": 10})
    campaign.catch_up(play)
    assert hero(play).counters == {"Bolts": 4, "Made in play": 1}
    if where == "fight":
        do(play, "end_fight")
        assert hero(campaign.party()).counters == {"Bolts": 4, "Made in play": 1}


def test_edits_in_a_row_make_one_step_of_the_party(campaign):
    party = campaign.party()
    do(party, "set_counter", target="Hero", counter="Arrows", value=4)
    steps = party.history.cursor
    for arrows in (1, 10):
        edit(campaign, HERO, notes=str(arrows), counters={"Arrows": arrows})
    assert (party.history.cursor, hero(party).counters) == (steps + 1, {"Arrows": 4})


def test_reading_never_writes(tmp_path):
    with new_campaign(tmp_path / "night.db") as campaign:
        prepared = campaign.encounters.add("Later", [Group(sheet_id=HERO, side="party")])
        for change in (lambda: None, lambda: start(campaign), lambda: edit(campaign, HERO, life=2)):
            change()
            stored = campaign.path.read_bytes()
            player_view(campaign.party())
            player_view(campaign.current())
            fight_of_encounter(campaign, prepared)
            campaign.join_command(campaign.party(), BARON, 1, "foes")
            assert campaign.path.read_bytes() == stored
        with Campaign.open(campaign.path, writer=False) as reader:
            assert life(reader.party()) == (2, 2)


UNHURT = None
ITEMS = [{"name": "Dart", "count": 3}, {"name": "Rope", "count": 1, "bonus": {"armor": 1}}]


class Ledger:
    """An independent account of each hero, from `life`, a counter, an item or an effect to its value."""

    def __init__(self, campaign, random):
        self.campaign, self.random = campaign, random
        sheets = [
            IrnSheet(name=name, life=20, kind="pc", counters={"a": 50, "b": 50}, items=ITEMS)
            for name in "XYZ"
        ]
        self.ids = campaign.roster.add_many(sheets)
        self.home = {id: {"life": UNHURT, "a": 50, "b": 50, "Dart": 3, "Rope": 1} for id in self.ids}
        self.items = {id: {"Dart": "Dart", "Rope": "Rope"} for id in self.ids}  # what the sheet calls each
        self.names = {id: {"a": "a", "b": "b"} for id in self.ids}  # what the sheet calls each counter
        self.fights = {}  # by id: what each hero entered with, and has
        self.ended = []  # endings that can be undone, each with the party as it was
        self.deleted = set()

    def start_a_fight(self):
        if len(self.fights) < 3:
            ids = self.random.sample(self.ids, self.random.randint(1, 3))
            lineup = [Group(sheet_id=id, side="party") for id in ids]
            play = self.campaign.start(self.campaign.encounters.add("", lineup))
            self.fights[play.id] = {id: (dict(self.home[id]), dict(self.home[id])) for id in ids}

    def take_a_step(self):
        random = self.random
        play = self.campaign.play(random.choice([*self.fights, self.campaign.party().id]))
        self.campaign.catch_up(play)
        if not play.fight.who:
            return
        one = random.choice(list(play.fight.who.values()))
        state = self.home[one.sheet_id] if play.is_party else self.fights[play.id][one.sheet_id][1]
        what = random.choice(("life", "a", "b", "Limp", "Scar", "Dart", "Rope"))
        if what == "life":
            value = random.randint(1, one.sheet.life)
            do(play, "set_life", target=one.id, life=value)
            state["life"] = UNHURT if value == one.sheet.life else value
        elif what in "ab":
            state[what] = random.randint(0, 40)
            do(play, "set_counter", target=one.id, counter=self.names[one.sheet_id][what], value=state[what])
        elif what in ("Dart", "Rope"):
            name = self.items[one.sheet_id][what]
            if state[what] and random.random() < 0.7:
                do(play, "remove_item", target=one.id, item=name, count=1)
                state[what] -= 1
            else:
                written = next(item for item in one.sheet.items if item.name == name)
                do(play, "add_item", target=one.id, item=written.but(count=1))
                state[what] += 1
        elif state.pop(what, False):
            do(play, "end_effect", target=one.id, effect=what)
        else:
            do(play, "add_effect", targets=[one.id], effect={"name": what})
            state[what] = True
        if play.is_party:
            self.ended.clear()

    def end_a_fight(self):
        if self.fights:
            id = self.random.choice(list(self.fights))
            if self.random.random() < 0.5:
                self.campaign.catch_up(self.campaign.play(id))
            do(self.campaign.play(id), "end_fight")
            self.ended.append((id, self.fights.pop(id), {id: dict(it) for id, it in self.home.items()}))
            for sheet_id, (entered, now) in self.ended[-1][1].items():
                changed = {key for key in entered | now if entered.get(key) != now.get(key)}
                kept = {key: value for key, value in self.home[sheet_id].items() if key not in changed}
                self.home[sheet_id] = kept | {key: now[key] for key in changed if key in now}

    def undo_an_ending(self):
        if self.ended:
            id, self.fights[id], self.home = self.ended.pop()
            self.campaign.play(id).undo()
            if self.random.random() < 0.3:
                self.campaign.play(id).redo()
                self.campaign.play(id).undo()

    def edit_a_sheet(self):
        random, id = self.random, self.random.choice(self.ids)
        change = random.choice(("life", "life", "armor", "name", "counters", "items"))
        if change == "items":
            item = random.choice(("Dart", "Rope"))
            self.items[id][item] = f"{item}{random.randrange(3)}"
        if change == "counters":
            counter = random.choice("ab")
            self.names[id][counter] = f"{counter}{random.randrange(3)}"
        value = {
            "name": f"Hero {id}-{random.randrange(3)}",
            "counters": dict.fromkeys(self.names[id].values(), 50),
            "items": [
                it | {"name": self.items[id][it["name"]], "text": str(random.random())} for it in ITEMS
            ],
        }
        edit(self.campaign, id, **{change: value.get(change) or random.randint(1, 30)})

    def delete_or_restore(self):
        id = self.random.choice(self.ids)
        (self.campaign.roster.restore if id in self.deleted else self.campaign.roster.delete)(id)
        self.deleted ^= {id}

    def check(self):
        party = {one.sheet_id: one for one in self.campaign.party().fight.who.values()}
        assert party.keys() == set(self.ids) - self.deleted
        for id, one in party.items():
            self.compare(one, self.home[id])
        for id, states in self.fights.items():
            if self.random.random() < 0.3:
                self.campaign.catch_up(self.campaign.play(id))
                for one in self.campaign.play(id).fight.who.values():
                    self.compare(one, states[one.sheet_id][1])

    def compare(self, one, state):
        sheet = self.campaign.roster.get(one.sheet_id)
        assert one.sheet == sheet
        assert one.life == min(state["life"] or sheet.life, sheet.life)
        assert one.counters == {name: state[counter] for counter, name in self.names[one.sheet_id].items()}
        held = {name: state[item] for item, name in self.items[one.sheet_id].items() if state[item]}
        assert {item.name: item.count for item in one.items} == held
        assert {effect.name for effect in one.effects} == state.keys() & {"Limp", "Scar"}


@pytest.mark.parametrize("seed", range(int(os.environ.get("CONTRACT_FIGHTS", 5))))
def test_over_random_fights_and_edits_only_steps_change_anything(tmp_path, seed):
    with Campaign.create(tmp_path / "random.db", "irn", "") as campaign:
        ledger = Ledger(campaign, Random(seed))
        weights = {
            ledger.start_a_fight: 3,
            ledger.take_a_step: 8,
            ledger.end_a_fight: 2,
            ledger.undo_an_ending: 2,
            ledger.edit_a_sheet: 5,
            ledger.delete_or_restore: 2,
        }
        for happening in ledger.random.choices(list(weights), list(weights.values()), k=150):
            happening()
            ledger.check()
