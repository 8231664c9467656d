"""The players' window. It is read from what the players may see, as it is drawn."""

from gm_assistant.services.viewers.player_view import PlayerRow
from gm_assistant.text.catalog import tr
from gm_assistant.views.core.scores import Score
from ui.phones.code import Code, short
from ui.phones.invitation import Invitation
from ui.players.handout import HandoutPane
from ui.players.window import PlayerWindow
from ui.screen_reader.fight import out_of
from ui.screen_reader.reading import Reading, Role, lines, listed, reads


def _row(row: PlayerRow) -> str:
    return listed(
        row.name,
        row.now and tr("players.now"),
        row.next and tr("players.next"),
        row.life,
        *(out_of(*meter) for meter in row.meters),
        *row.chips,
        *row.counters,
    )


def _score(score: Score) -> str:
    status = tr("players.side_wins") if score.wins else score.to_act and tr("players.side_acts")
    return listed(f"{score.side} {score.points} / {score.of_points}", status, score.note)


@reads(PlayerWindow, Role.Window)
def _window(window: PlayerWindow) -> Reading:
    view = window.view
    casts = (
        f"{tr('players.casting')}: {listed(it.caster, it.name, tr('players.rounds', rounds=it.rounds_left))}"
        for it in view.casting
    )
    results = (" ".join([*(line.text for line in it.lines), *it.dice]) for it in view.results)
    return Reading(
        tr("players.title"),
        parts=lines(
            listed(*view.heading), *map(_score, view.scores), *map(_row, view.rows), *casts, *results
        ),
    )


@reads(HandoutPane)
def _handout(page: HandoutPane) -> Reading:
    pictured = page.document.toPlainText().replace("\ufffc", "")
    return Reading(parts=lines(*map(str.strip, pictured.splitlines())))


@reads(Code, Role.Graphic)
def _code(code: Code) -> Reading:
    return Reading(description=code.link)


@reads(Invitation, Role.Graphic)
def _invitation(invitation: Invitation) -> Reading:
    return Reading(description=listed(tr("phones.join"), short(invitation.link)))
