"""A played fight written out as a scenario."""

from collections.abc import Iterable
from typing import Any

from gm_assistant.rules.core.commands import Command
from gm_assistant.rules.core.dice import Roll, Throw
from gm_assistant.rules.core.documents import combatant_document, party_start, start_document
from gm_assistant.rules.core.fight import Entrant, Fight
from gm_assistant.rules.core.pools import Singles
from gm_assistant.rules.core.ruleset import Ruleset
from gm_assistant.rules.core.step import Step

# What a campaign notes on a stored step, beside how to play it.
MARKS = ("automatic", "attached")


def direction_of(command: Command, step: Step[Any]) -> dict[str, Any]:
    """The scenario step that plays this step again, with the same dice and answers."""
    direction = {"do": command.do, **command.model_dump(mode="json", exclude_defaults=True)}
    for roll, thrown in step.thrown:
        direction.setdefault("dice", {}).setdefault(roll.roller, []).append(_written(roll, thrown))
    for choice, answer in step.chosen:
        direction.setdefault("choices", {}).setdefault(choice.chooser, []).append(answer)
    if step.force:
        direction["force"] = True
    return direction


def _written(roll: Roll, thrown: Throw) -> Any:
    faces = [
        {"faces": list(it.faces)} if isinstance(it, Singles) and it.telling else int(it)
        for it in thrown.faces
    ]
    if len(faces) == roll.best_of == 1 and not thrown.modifier:
        return faces[0]
    return {"dice": faces, "modifier": thrown.modifier}


def command_in(ruleset: Ruleset, direction: dict[str, Any]) -> Command:
    """Raises `KeyError` for a step that no rule made."""
    own = ("do", "dice", "choices", "force", *MARKS)
    fields = {key: value for key, value in direction.items() if key not in own}
    return ruleset.moves[direction["do"]].command.model_validate(fields)


def throws_in(direction: dict[str, Any]) -> dict[str, list[Throw]]:
    """By roller, in the order that they were thrown."""

    def face(written: Any) -> int:
        return Singles.of(written["faces"]) if isinstance(written, dict) else int(written)

    def thrown(written: Any) -> Throw:
        if isinstance(written, dict) and "dice" in written:
            return Throw(tuple(map(face, written["dice"])), written["modifier"])
        return Throw((face(written),))

    return {roller: list(map(thrown, throws)) for roller, throws in direction.get("dice", {}).items()}


def _without_none(value: Any) -> Any:
    """TOML has no null, and every field that may be None has it as its default."""
    if isinstance(value, dict):
        return {key: _without_none(item) for key, item in value.items() if item is not None}
    return [_without_none(item) for item in value] if isinstance(value, list) else value


def _character(ruleset: Ruleset[Any], one: Any) -> dict[str, Any]:
    fresh = combatant_document(
        ruleset, ruleset.enlist(Entrant(one.id, one.sheet, one.side, one.sheet_id), one.number)
    )
    start = {
        field: value for field, value in start_document(ruleset, one).items() if fresh.get(field) != value
    }
    character: dict[str, Any] = one.sheet.model_dump(mode="json", exclude_defaults=True) | {"side": one.side}
    if one.id != one.sheet.name:
        character["id"] = one.id
    return character | {"start": start} if start else character


def scenario_text(
    ruleset: Ruleset[Any],
    title: str,
    opening: Fight[Any],
    directions: Iterable[dict[str, Any]],
    ending: Fight[Any],
    *,
    party: bool = False,
) -> str:
    """The last step expects the whole of `ending`, so `play` says whether it got there."""
    import tomli_w

    # These mean nothing outside the campaign.
    own = ("sheet_id", *MARKS)
    steps = [{key: value for key, value in it.items() if key not in own} for it in directions]
    if steps:
        steps[-1]["expect"] = ruleset.snapshot(ending)
    document: dict[str, Any] = {"system": ruleset.name, "title": title}
    if party:
        document["party_clock"] = opening.round
        document["party_start"] = party_start(ruleset, opening) or None
    if any(ruleset.sheet_warnings(one.sheet, opening.rules) for one in opening.who.values()):
        document["allow_missing_names"] = True
    document["house_rules"] = opening.rules.model_dump(mode="json")
    if opening.map:
        document["map"] = opening.map.model_dump(mode="json", exclude_defaults=True)
        if opening.fog.mode != "none":
            document["fog"] = opening.fog.mode
    document["characters"] = [_character(ruleset, one) for one in opening.who.values()]
    document["steps"] = steps
    return tomli_w.dumps(_without_none(document))
