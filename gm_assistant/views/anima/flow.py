"""What moves the game along: deployment, a new turn, an activation, and base contact."""

from functools import partial

from gm_assistant.rules.anima import commands
from gm_assistant.rules.anima.effects import upkeep_word, upkeeps_of
from gm_assistant.rules.anima.state import AnimaFight
from gm_assistant.rules.core.commands import Command
from gm_assistant.rules.core.events import because
from gm_assistant.text.catalog import tr
from gm_assistant.text.sentences import say
from gm_assistant.views.anima import abilities, card_picks, picks, unapplied
from gm_assistant.views.core.form import Action, Form


def actions(fight: AnimaFight, actor: str) -> list[Action]:
    offered = []
    if not fight.round:
        offered.append(Action("deploy", tr("anima_play.deploy"), "F6", partial(_deploy, fight)))
    elif fight.side and (not actor or actor != fight.turn):
        offered.append(Action("activate", tr("anima_play.activate"), "F7", partial(_activate, fight, actor)))
    if fight.round and card_picks.reactives(fight):
        offered.append(
            Action("react", tr("anima_cards.react"), "Shift+R", partial(abilities.react, fight, actor))
        )
    label = tr("anima_play.begin_turn", round=fight.round + 1)
    return [*offered, Action("begin_turn", label, "F5", partial(_begin_turn, fight), "flow")]


def contact_action(fight: AnimaFight, actor: str) -> Action:
    return Action("contact", tr("anima_play.contact"), "Shift+K", partial(_contact, fight, actor), "flow")


def toggled_contact(fight: AnimaFight, first: str, second: str) -> Command:
    kind = commands.Separate if second in fight.get(first).contacts else commands.Contact
    return kind(actor=first, target=second)


def scouts(fight: AnimaFight) -> list[str]:
    """Who may deploy ahead or infiltrate, as lines to read."""
    lines = []
    for power in ("advanced_deployment", "infiltration"):
        if names := [one.name for one in fight.standing() if one.has(power)]:
            lines.append(tr(f"anima_play.may_{power}", names=", ".join(names), n=fight.rules.advance))
    return lines or [tr("anima_play.no_scouts")]


def _deploy(fight: AnimaFight, form: Form) -> Command:
    for line in scouts(fight):
        form.remark(line)
    unapplied.remark_names(form, fight.standing())
    unapplied.remark_sides(form, fight)
    among = [one.id for one in fight.standing() if one.has("infiltration") and not one.hidden]
    if not among:
        return commands.Deploy()
    hidden = form.targets("hidden", tr("anima_play.start_hidden"), among=among, empty=tr("tools.nobody"))
    return commands.Deploy(hidden=tuple(hidden))


def _begin_turn(fight: AnimaFight, form: Form) -> Command:
    if waiting := [one.name for one in fight.standing() if fight.round and not one.activated]:
        form.remark(tr("anima_play.still_waiting", names=", ".join(waiting)))
    unapplied.remark_names(form, fight.standing())
    unapplied.remark_sides(form, fight)
    payers = [one for one in fight.standing() if one.hidden or one.upkeeps]
    if not payers:
        return commands.BeginTurn()
    ids = [one.id for one in payers]
    drop = form.targets("drop", tr("anima_play.stop_paying"), among=ids, empty=tr("tools.nobody"))
    release: dict[str, tuple[str, ...]] = {}
    for one in payers:
        for upkeep in upkeeps_of(fight, one) if one.id not in drop else ():
            title = tr("anima_play.pays", name=one.name, what=say(upkeep_word(upkeep)), ap=upkeep.cost)
            if not form.flag(f"pays:{one.id}:{upkeep.name}", title, True):
                release[one.id] = (*release.get(one.id, ()), upkeep.name)
    return commands.BeginTurn(drop=tuple(drop), release=release)


def _activate(fight: AnimaFight, actor: str, form: Form) -> Command:
    form.remark(
        card_picks.reaction_line([it for it in card_picks.reactives(fight) if card_picks.is_timely(it[1])])
    )
    first = actor or next((one.id for one in fight.ready(fight.side)), "")
    return commands.Activate(actor=form.target("actor", tr("anima_play.activates", side=fight.side), first))


def _contact(fight: AnimaFight, actor: str, form: Form) -> Command:
    """With someone selected it takes one number; otherwise the two numbers, one after the other."""
    if actor:
        one = fight.who[actor]
        title = tr("anima_play.contact_with", name=one.name)
        pair = [actor, form.target("other", title, picks.likely_target(fight, one))]
    else:
        pair = list(form.targets("pair", tr("anima_play.contact_pair")))
    if len(pair) != 2 or not all(pair):
        raise form.impossible(because("anima_play.pick_two", "ANI-10"))
    command = toggled_contact(fight, *pair)
    names = {"first": fight.get(pair[0]).name, "second": fight.get(pair[1]).name}
    form.remark(tr(f"anima_play.will_{command.do}", **names))
    return command
