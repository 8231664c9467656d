"""What a phone shows on its Play tab. The card holds its deeds, so a tap can do only what it offers."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, Literal, NamedTuple

from gm_assistant.rules.core.events import Refused, meaningless
from gm_assistant.services.seats.handles import handle

Json = Any
Kind = Literal["wait", "declare", "turn", "answer", "roll", "proposed"]
Deed = Callable[[], None]

LONGEST_TEXT = 200
_NUMBER = re.compile(r"([0-9]{1,4}([.,][0-9]{1,2})?)?")


def no(key: str, **values: object) -> Refused:
    return Refused([meaningless(f"seat_play.{key}", "", **values)])


class Offer(NamedTuple):
    """One option of a group."""

    value: object
    label: str
    note: str = ""
    chosen: bool = False
    refused: str = ""
    key: str = ""  # opaque unless given


class Card:
    """`about` tells its question from any other. The card's id stays while that is equal."""

    def __init__(self, kind: Kind, title: str, about: object, *, urgent: bool = False) -> None:
        self.kind, self.title, self.about, self.urgent = kind, title, about, urgent
        self.notes: list[str] = []
        self.moves: list[str] = []  # combatants' ids
        self._groups: list[Json] = []
        self._buttons: list[Json] = []
        self._roll: Json = None
        self._aim: Json = None
        self._takers: dict[tuple[str, str], Callable[[object], Deed]] = {}

    def one_of(
        self,
        name: str,
        label: str,
        offers: Sequence[Offer],
        take: Callable[[Any], None],
        *,
        chips: bool = False,
    ) -> None:
        keyed = self._options(name, label, "chips" if chips else "list", offers)
        self._takers["group", _opaque(name)] = lambda key: partial(take, _offered(keyed, key).value)

    def some_of(
        self, name: str, label: str, offers: Sequence[Offer], take: Callable[[list[Any]], None]
    ) -> None:
        keyed = self._options(name, label, "many", offers)

        def read(keys: object) -> Deed:
            if not isinstance(keys, list) or len(keys) > len(keyed):
                raise no("not_understood")
            return partial(take, list(dict.fromkeys(_offered(keyed, key).value for key in keys)))

        self._takers["group", _opaque(name)] = read

    def field(self, name: str, label: str, value: str, take: Callable[[str], None], *, numeric: bool) -> None:
        group: Json = {"name": _opaque(name), "label": label, "style": "text", "value": value, "options": []}
        if numeric:
            number = float(value.replace(",", ".")) if value and _NUMBER.fullmatch(value) else None
            shown = int(number) if number is not None and number.is_integer() else number
            group |= {"style": "number", "value": shown, "least": 0, "most": 9999}
        self._groups.append(group if numeric else group | {"most": LONGEST_TEXT})
        read = _number if numeric else _text
        self._takers["group", _opaque(name)] = lambda typed: partial(take, read(typed))

    def button(
        self, key: str, label: str, deed: Deed, *, note: str = "", main: bool = False, refused: str = ""
    ) -> None:
        self._buttons.append({"key": key, "label": label, "note": note, "main": main, "refused": refused})

        def read(_: object) -> Deed:
            if refused:
                raise no("as_said", said=refused)
            return deed

        self._takers["button", key] = read

    def roll(self, roll: Json, read: Callable[[object], Deed]) -> None:
        self._roll = roll
        self._takers["roll", roll["name"]] = read

    def aim(self, areas: Sequence[Json], read: Callable[[object], Deed]) -> None:
        self._aim = areas
        self._takers["aim", "point"] = read

    def deed_of(self, request: Mapping[str, object]) -> Deed:
        """Raises `Refused` for anything that the card does not offer."""
        named = [(kind, request[kind]) for kind in ("group", "button", "roll", "aim") if kind in request]
        if len(named) != 1 or not isinstance(named[0][1], str):
            raise no("not_understood")
        kind, name = named[0][0], str(named[0][1])
        if (kind, name) not in self._takers:
            raise no("not_offered")
        return self._takers[kind, name](request.get("faces" if kind == "roll" else "value"))

    def json(self, id: str) -> Json:
        return {
            "id": id,
            "kind": self.kind,
            "title": self.title,
            "urgent": self.urgent,
            "notes": [note for note in self.notes if note],
            "groups": self._groups,
            "roll": self._roll,
            "aim": self._aim,
            "buttons": self._buttons,
            "moves": [handle(id) for id in self.moves],
        }

    def _options(self, name: str, label: str, style: str, offers: Sequence[Offer]) -> dict[str, Offer]:
        keyed = {
            it.key or handle(it.value if isinstance(it.value, str) else repr(it.value)): it for it in offers
        }
        options = [
            {"key": key, "label": it.label, "note": it.note, "chosen": it.chosen, "refused": it.refused}
            for key, it in keyed.items()
        ]
        self._groups.append({"name": _opaque(name), "label": label, "style": style, "options": options})
        return keyed


def _opaque(name: str) -> str:
    """What follows a colon in a pick's name is an id or a place on the map."""
    stem, colon, _ = name.partition(":")
    return f"{stem}-{handle(name)}" if colon else name


def _offered(keyed: Mapping[str, Offer], key: object) -> Offer:
    if not isinstance(key, str) or key not in keyed:
        raise no("not_offered")
    if (offer := keyed[key]).refused and not offer.chosen:
        raise no("as_said", said=offer.refused)
    return offer


def _text(typed: object) -> str:
    if not isinstance(typed, str):
        raise no("not_understood")
    if len(typed) > LONGEST_TEXT:
        raise no("too_long", most=LONGEST_TEXT)
    # A control character or half of a pair would not survive being stored or shown.
    return re.sub(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\u2028-\u202e]", " ", typed)


def _number(typed: object) -> str:
    if isinstance(typed, int | float) and not isinstance(typed, bool) and 0 <= typed < 10_000:
        return f"{round(typed, 2):g}"
    if typed is None or (isinstance(typed, str) and _NUMBER.fullmatch(typed.strip())):
        return (typed or "").strip()
    raise no("not_a_number")
