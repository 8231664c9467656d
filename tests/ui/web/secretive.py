"""A GM with every kind of secret, each marked so that a leak can be seen: in words, numbers or colour."""

from gm_assistant.formats.map_files import picture_of
from gm_assistant.formats.prose import picture_mark
from gm_assistant.rules.core.map_commands import PaintFog, SetFog
from gm_assistant.services.journal import handouts
from gm_assistant.services.journal.names import Names
from gm_assistant.services.journal.pages import Journal
from tests.contract.map_gm import ROOMS, OnMaps
from tests.contract.test_players import SecretiveGm
from tests.ui.web.test_pictures import png

SECRET_COLOUR, GROUND_COLOUR, OPEN_COLOUR = "blue", "red", "lime"
# A foe has so much life that any number near it gives that away.
GREAT_LIFE, NEAR_GREAT_LIFE = 654_900, r"\b654\D?\d{3}\b"


class GmWithSecrets(OnMaps, SecretiveGm):
    """With `rivals` nobody is a hero, so each side has a seat and is a foe to the other."""

    def __init__(self, path, system, seed, rivals=False):
        super().__init__(path, system, seed)
        self.rivals = rivals
        campaign, roster = self.campaign, self.campaign.roster
        campaign.rename("SECRET campaign")
        campaign.encounters.change(self.play.id, notes="SECRET plan")
        self.secret_pictures = [png(40, 30, SECRET_COLOUR), png(30, 30, SECRET_COLOUR)]
        sheets = roster.get_many(list(self.sides))
        giant = next(id for id, side in self.sides.items() if side == self.foes)
        for id, sheet in sheets.items():
            changes = {"notes": "SECRET note"} | ({"life": GREAT_LIFE} if id == giant else {})
            roster.save(id, sheet.but(**changes, kind="npc" if rivals and sheet.kind == "pc" else sheet.kind))
            is_open = "SECRET" not in sheet.name
            roster.set_portrait(
                id, png(20 + id, 20, OPEN_COLOUR, "SECRET") if is_open else self.secret_pictures[1]
            )
        campaign.catch_up(self.play)
        self._giant = sheets[giant].name
        self.take(self.command("set_life", target=self._giant, life=GREAT_LIFE - 100))
        picture = png(240, 160, GROUND_COLOUR, "SECRET")
        self.map_id = campaign.maps.add(ROOMS.but(picture=picture_of(picture)), picture).id
        self.lay_the_map()
        self._fog = "brush" if seed % 2 or rivals else "sight"
        self._write_the_journal()

    def draw_the_fog(self):
        self.take(SetFog(mode=self._fog))
        self.take(PaintFog(points=[(4, 8), (8, 8)], radius=7))
        self.take(self.command("place", actor=self._giant, at=(22, 14)), force=True)

    def command(self, do, **fields):
        return self.system.ruleset.command(do, **fields)

    def _write_the_journal(self):
        journal, names = Journal(self.campaign.store), Names(self.campaign)
        hidden = picture_mark(journal.add_picture(self.secret_pictures[0]))
        seal = journal.add_picture(png(50, 50, OPEN_COLOUR, "SECRET"))
        journal.add("SECRET prince", f"SECRET plot {hidden}")
        journal.write(journal.tonight(), "SECRET title", f"SECRET notes {hidden}")
        text = f"From [[SECRET prince|a friend]] ![SECRET caption](picture:{seal})"
        handouts.show_page(self.campaign.store, letter := journal.add("Letter", names.to_store(text)))
        journal.write(letter, "SECRET letter", f"SECRET afterthought {hidden}")

    def lurker(self):
        return self.random.choice([id for id, one in self.play.fight.who.items() if one.gm_only] or [None])

    def do_a_secret(self, foes_are_seated):
        """Something that must make no difference to any player."""
        random, fight, lurker = self.random, self.play.fight, self.lurker()
        anyone = random.choice(list(fight.who))
        steps = [
            self.command("note", text="SECRET thought"),
            self.command("roll", formula="d20", note="SECRET roll", actor=anyone, secret=True),
            self.command(
                "check", formula="d20", difficulty=9, note="SECRET check", actor=anyone, secret=True
            ),
        ]
        if lurker and fight.who[lurker].life:
            steps.append(self.command("set_life", target=lurker, life=random.randint(1, 5)))
            steps.append(self.command("set_counter", target=lurker, counter="SECRET charges", value=3))
            if self.system.name == "irn":
                steps.append(self.command("add_effect", targets=[lurker], effect={"name": "SECRET ward"}))
        for id, one in () if foes_are_seated else fight.who.items():
            if one.sheet.life == GREAT_LIFE and GREAT_LIFE - 900 < one.life < GREAT_LIFE:
                steps.append(self.command("set_life", target=id, life=one.life - 1))
        step = random.choice(steps)
        if all(it.forcible for it in self.system.ruleset.check(fight, step)):
            self.take(step, force=True)
