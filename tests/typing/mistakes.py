"""Never run. mypy must report each marked line under the code named there, and no other line."""

from gm_assistant import systems
from gm_assistant.rules.anima import movement
from gm_assistant.rules.anima.state import AnimaFight, AnimaStep
from gm_assistant.rules.core.fight import AnyFight
from gm_assistant.rules.core.ruleset import Move
from gm_assistant.rules.core.step import F, Step
from gm_assistant.rules.irn import casting, commands, strike
from gm_assistant.rules.irn.state import IrnFight, IrnStep, update_now
from gm_assistant.services.fights.play import Play


def in_any_system(step: Step[F]) -> None:
    step.update("x", life=7)
    step.update("x", life="seven")  # wrong: arg-type
    step.update("x", lyfe=7)  # wrong: call-arg
    step.update("x", ap=1)  # wrong: call-arg
    step.set(round=1)
    step.set(round="x")  # wrong: arg-type
    step.set(rounds=1)  # wrong: call-arg
    print(step.fight.who["x"].lyfe)  # wrong: attr-defined


def in_irn(step: IrnStep) -> None:
    step.update("x", declared=None, last_defense="parry")
    step.update("x", life="seven")  # wrong: arg-type
    step.update("x", last_defense="duck")  # wrong: arg-type
    step.update("x", ap=1)  # wrong: call-arg
    step.set(round="x")  # wrong: arg-type
    step.set(in_rond=True)  # wrong: call-arg
    step.fight.who["x"].but(casting=3)  # wrong: arg-type
    update_now(step, "x", done=True)
    update_now(step, "x", dun=True)  # wrong: call-arg


def in_anima(step: AnimaStep, irn: IrnFight) -> None:
    step.update("x", ap=1, states={"haste": 1})
    step.update("x", ap="one")  # wrong: arg-type
    step.update("x", hiden=True)  # wrong: call-arg
    step.set(round="x")  # wrong: arg-type
    step.set(who=irn.who)  # wrong: arg-type
    step.fight.but(syde="Light")  # wrong: call-arg


def moves() -> list[Move[IrnFight]]:
    return [
        Move(commands.Attack, strike.strike, strike.check),
        Move(commands.Attack, casting.cast),  # wrong: arg-type
        Move(commands.Attack, strike.strike, casting.check_cast),  # wrong: arg-type
        Move(commands.Attack, strike.check),  # wrong: arg-type
        Move(commands.Wait, movement.escape),  # wrong: arg-type
    ]


def in_a_service(fight: AnyFight, irn: IrnFight, anima: AnimaFight) -> int:
    in_a_service(irn, irn, anima)
    in_a_service(anima, irn, anima)
    in_a_service(fight, fight, anima)  # wrong: arg-type
    print(fight.whoo)  # wrong: attr-defined
    print(fight.who["x"].life + "1")  # wrong: operator
    print(systems.get("irn").ruleset.new_fight(fight.rules).whoo)  # wrong: attr-defined
    return fight.who["x"].life


def with_a_play(play: Play) -> int:
    print(play.fight.whoo["x"].lyfe)  # wrong: attr-defined
    print(play.fight.who["x"].lyfe)  # wrong: attr-defined
    print(play.campaign.roster.get(1).lyfe)  # wrong: attr-defined
    play.campaign.encounters.change(play.id, status="over")  # wrong: arg-type
    return play.fight.who["x"].life
