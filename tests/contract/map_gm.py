"""The random GM on a map: dragging, placing, doors, fog, edits, and taking the map off and on."""

from gm_assistant.rules.core.geometry.layout import SHAPES, TERRAIN_KINDS, Area, BattleMap
from gm_assistant.rules.core.map_commands import PaintFog, SetFog, SetMap, SwingDoor
from gm_assistant.services.maps.atlas import Staging
from gm_assistant.services.maps.editor import MapEditor
from tests.contract.random_gm import RandomGm

SYSTEMS = ("irn", "anima")
ROOMS = BattleMap(
    name="SECRET lair",
    width=24,
    height=16,
    walls=[[(12, 0), (12, 6)], [(12, 9), (12, 13)], [(12, 15), (12, 16)], [(18, 8), (24, 8)]],
    doors=[{"points": [(12, 6), (12, 9)]}, {"points": [(12, 13), (12, 15)], "kind": "window"}],
    terrain=[
        {"kind": kind, "points": [(x, 2), (x + 2, 2), (x + 2, 4), (x, 4)]}
        for kind, x in zip(TERRAIN_KINDS, (2, 7, 14, 19), strict=True)
    ],
)


class OnMaps:
    """Goes before a `RandomGm` among the bases."""

    map_id = ""

    def lay_the_map(self):
        if not self.map_id:
            self.map_id = self.campaign.maps.add(ROOMS).id
        places = {id: self.point() for id in self.play.fight.who if self.random.random() < 0.9}
        self.take(SetMap(map=self.campaign.maps[self.map_id], places=places))

    def point(self):
        return self.random.uniform(0, 24), self.random.uniform(0, 16)

    def do_something(self):
        fight = self.play.fight
        if self.play.is_party or not fight.who or self.random.random() < 0.65:
            super().do_something()
        elif fight.map is None:
            self.lay_the_map()
        elif command := self.on_the_map(fight):
            reasons = self.system.ruleset.check(fight, command)
            if all(it.forcible for it in reasons) and (not reasons or self.random.random() < 0.4):
                self.take(command, force=bool(reasons))

    def on_the_map(self, fight):
        random, chance = self.random, self.random.random()
        if chance < 0.6:
            id = random.choice([fight.turn or random.choice(list(fight.who)), random.choice(list(fight.who))])
            end = random.choice([self.point(), random.choice(list(fight.who.values())).at or self.point()])
            path = [*(self.point() for _ in range(random.randint(0, 1))), end]
            along = random.sample(list(fight.who), random.random() < 0.1)
            guide = self.system.presenter.map_guide()
            guide.reaches(fight, id)
            return guide.drag(fight, id, path, along, free=random.random() < 0.3).command
        if chance < 0.7:
            return SwingDoor(door=(door := random.randint(1, 2)), open=door not in fight.open_doors)
        if chance < 0.8:
            return SetFog(
                mode=random.choice(("none", "brush", "sight", "sight")), shows_stealth=chance < 0.75
            )
        if chance < 0.88:
            return PaintFog(points=[self.point(), self.point()], radius=3, uncover=random.random() < 0.7)
        if chance < 0.9:
            return SetMap()
        editor = MapEditor(self.campaign.maps, self.map_id)
        editor.rescale(random.uniform(0.8, 1.25)) if chance < 0.94 else editor.add_wall(
            [self.point(), self.point()]
        )
        return None


class MapGm(OnMaps, RandomGm):
    def __init__(self, path, system, seed):
        super().__init__(path, system, seed)
        for id, sheet in self.campaign.roster.get_many(list(self.sides)).items():
            changes = {"base": self.random.choice((None, "large", 1.5))}
            if system == "irn":
                changes["skills"] = [it.but(range=self.random.choice((None, 1, 12))) for it in sheet.skills]
                changes |= {
                    name: [self.ranged(it) for it in getattr(sheet, name)] for name in ("spells", "irns")
                }
            self.campaign.roster.save(id, sheet.but(**changes))

    def ranged(self, power):
        area = Area(shape=self.random.choice(SHAPES), size=4)
        return power.but(range=self.random.choice((None, 10)), area=self.random.choice((None, area, area)))

    def start_fight(self):
        """The same line-up again, as an encounter that starts on the map."""
        super().start_fight()
        campaign, self.map_id = self.campaign, self.map_id or self.campaign.maps.add(ROOMS).id
        id = campaign.encounters.add(self.play.name, campaign.encounters[self.play.id].lineup)
        campaign.maps.set_staging(id, Staging(map=self.map_id, fog=self.random.choice(("none", "sight"))))
        opening = campaign.opening_of(id)
        campaign.maps.set_places(id, opening, {one: self.point() for one in list(opening.who)[1:]})
        self.play = campaign.start(id)
