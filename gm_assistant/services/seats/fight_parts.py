"""The order, a seat's banner and its sheets, worded in the present language."""

from collections.abc import Collection, Sequence
from functools import cached_property

from gm_assistant.rules.core.fight import Combatant
from gm_assistant.services.fights.logbook import Logbook
from gm_assistant.services.seats.pictures import PORTRAIT_SIDE, Gallery, Part, hang
from gm_assistant.services.viewers.player_view import Onlooker, PlayerRow
from gm_assistant.services.viewers.sheet_view import sheet_view
from gm_assistant.services.viewers.viewer import Viewer
from gm_assistant.text.catalog import tr


class Sight:
    """One state of a fight as some viewers see it. Each piece is made once for them all."""

    def __init__(self, play: Logbook, viewer: Viewer) -> None:
        self.play, self.viewer = play, viewer
        self.onlooker = Onlooker(play, viewer)
        self.heading = self.onlooker.heading()
        self.rows = dict(zip(self.onlooker.ids, self.onlooker.rows(), strict=True))
        self.gallery: Gallery = {}
        self.portraits = {id: hang(self.gallery, it.portrait, PORTRAIT_SIDE) for id, it in self.rows.items()}

    @cached_property
    def _order(self) -> dict[str, object]:
        casts = [
            {"who": it.caster, "what": it.name, "left": tr("players.rounds", rounds=it.rounds_left)}
            for it in self.onlooker.casting()
        ]
        scores = [
            {"side": side, "points": points, "of": most, "turn": to_act, "wins": wins, "note": note}
            for side, points, most, to_act, wins, note in self.onlooker.scores()
        ]
        return {"casts": casts, "scores": scores}

    @cached_property
    def _rows(self) -> dict[str, dict[str, object]]:
        return {
            id: {
                "name": row.name,
                "side": row.side,
                "foe": row.foe,
                "mine": False,
                "turn": row.now,
                "next": row.next,
                "health": row.life,
                "life": row.life_share,
                "states": list(row.chips),
                "line": _joined(_stocks(row)),
                "out": row.down,
                "portrait": self.portraits[id],
            }
            for id, row in self.rows.items()
        }

    def order(self, headed_by: "Sight", mine: Collection[str]) -> Part:
        rows = [row | {"mine": True} if id in mine else row for id, row in self._rows.items()]
        title, subtitle = headed_by.heading
        return Part({"title": title, "subtitle": subtitle, "rows": rows, **self._order}, self.gallery)

    def me(self, title: str, mine: Sequence[Combatant]) -> Part:
        """Of a side, it is the side's name and how many stand."""
        first = mine[0]
        if self.play.fight.between_equals:
            standing = tr("seat_reading.standing", count=sum(one.standing for one in mine), all=len(mine))
            return bare_me(first.side, _joined([title, standing]))
        row, portrait = self.rows[first.id], self.portraits[first.id]
        life = {"now": first.life, "most": first.sheet.life}
        banner = bare_me(row.name, _joined([title, *_stocks(row)])).value
        pictures = {portrait: self.gallery[portrait]} if portrait else {}
        return Part(banner | {"portrait": portrait, "life": life}, pictures)

    def sheets(self, mine: Sequence[Combatant]) -> Part:
        sheets = [{"name": self.rows[one.id].name, "sections": self._sections(one)} for one in mine]
        if cards := self.play.system.presenter.seat_guide().held_by_side(self.play.fight, mine[0].side):
            lines = [{"label": name, "value": text} for name, text in cards]
            section = {"title": tr("seat_reading.to_play_a_card"), "lines": lines}
            sheets.append({"name": tr("seat_reading.side_cards"), "sections": [section]})
        return Part(sheets)

    def _sections(self, one: Combatant) -> list[object]:
        return [
            {"title": title, "lines": [{"label": label, "value": value} for label, value in facts]}
            for title, facts in sheet_view(self.play, self.onlooker, one.id)
        ]


def no_order() -> Part:
    return Part({"title": tr("players.no_fight"), "subtitle": "", "rows": [], "casts": [], "scores": []})


def bare_me(name: str, line: str) -> Part:
    initials = "".join(word[0] for word in name.split()[:2]).upper()
    return Part({"name": name, "initials": initials, "portrait": None, "life": None, "line": line})


def _stocks(row: PlayerRow) -> list[str]:
    return [*(f"{it.label} {it.left}" for it in row.meters), *row.counters]


def _joined(words: Sequence[str]) -> str:
    return " · ".join(filter(None, words))
