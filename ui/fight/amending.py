"""An amendment in the resolver: the step as it was, what would change, and what to force or drop."""

from functools import partial

from gm_assistant.services.session.amending import Amending
from gm_assistant.services.session.amendment_preview import Objection, preview_of
from gm_assistant.services.session.composer import Composer
from gm_assistant.text.catalog import tr
from gm_assistant.text.sentences import summary
from ui.fight.surface import FormSurface
from ui.widgets.buttons import Face
from ui.widgets.labels import cited, inked

FORCE_KEY, DROP_KEY, DROP_ALL_KEY = "F", "X", "Shift+X"
_STEPS_SHOWN = 4
_OBJECTIONS_SHOWN = 3


def press_verdict(composer: Composer, key: str) -> bool:
    undecided = composer.amending.undecided if composer.amending else []
    if not undecided or key not in (FORCE_KEY, DROP_KEY, DROP_ALL_KEY):
        return False
    composer.judge(
        undecided if key == DROP_ALL_KEY else undecided[:1], "force" if key == FORCE_KEY else "drop"
    )
    return True


def draw_old_step(surface: FormSurface, amending: Amending) -> None:
    surface.paragraph(
        "old_step", inked(summary(amending.amendment.entries[amending.number].events), "accent")
    )


def draw_preview(surface: FormSurface, composer: Composer, amending: Amending) -> None:
    preview = preview_of(amending)
    if preview.steps or preview.outcome:
        surface.caption(tr("amend.would_change"))
        steps = preview.steps[:_STEPS_SHOWN]
        if more := len(preview.steps) - len(steps):
            steps.append(tr("amend.more", count=more))
        lines = [*(inked(it, "text") for it in steps), f"<b>{inked(' · '.join(preview.outcome), 'text')}</b>"]
        surface.paragraph("preview", "<br>".join(lines if preview.outcome else lines[:-1]))
    if preview.remarks:
        surface.paragraph("preview_remarks", inked("\n".join(preview.remarks), "muted"))
    if preview.objections:
        _draw_objections(surface, composer, preview.objections, amending.undecided)


def _draw_objections(
    surface: FormSurface, composer: Composer, objections: list[Objection], undecided: list[int]
) -> None:
    """Those shown follow the first that is undecided, so that every one comes into sight."""
    surface.caption(f"{tr('amend.refused')}: {len(objections)}")
    next_one = next((place for place, it in enumerate(objections) if it.number in undecided), len(objections))
    first = max(0, min(next_one - 1, len(objections) - _OBJECTIONS_SHOWN))
    for place, (number, text, played) in enumerate(objections[first : first + _OBJECTIONS_SHOWN]):
        surface.paragraph(f"objection:{place}", cited(text, "harm" if played.undecided else "muted"), "small")
        keyed = number in undecided[:1]
        if played.forcible:
            face = Face(
                tr("amend.force"), FORCE_KEY * keyed, "chosen" if played.verdict == "force" else "plain"
            )
            surface.button(face, partial(composer.judge, [number], "force"))
        face = Face(tr("amend.drop"), DROP_KEY * keyed, "chosen" if played.verdict == "drop" else "plain")
        surface.button(face, partial(composer.judge, [number], "drop"))
        if keyed and len(undecided) > 1:
            surface.button(
                Face(tr("amend.drop_all"), DROP_ALL_KEY), partial(composer.judge, undecided, "drop")
            )
