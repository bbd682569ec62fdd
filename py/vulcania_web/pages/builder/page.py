"""The builder's frame: the strip of steps, what is left to do, and the numbers so far."""

from markupsafe import Markup

from vulcania.character.creation import choices, draft
from vulcania.character.creation.concepts import concepts
from vulcania.character.creation.legality import topic_of
from vulcania.core.names import title
from vulcania.core.refusal import Refusal
from vulcania.core.skills import INDICATORS, RANKS, SKILLS_OF
from vulcania_web.components.building import guidance
from vulcania_web.components.building.work import HEADINGS, Work
from vulcania_web.framework.actions import dialog
from vulcania_web.framework.app import App
from vulcania_web.framework.templates import render
from vulcania_web.pages.builder.choosing import PastView
from vulcania_web.pages.builder.shop import shopping


def page(app: App, id: str, step: str) -> Markup:
    work = Work(app, id, step)
    if step not in work.steps:
        raise Refusal("The builder has no such step.")
    shop = shopping(app, work) if step == "shop" else None
    body = render(
        f"pages/builder/steps/{step}.html",
        app=app,
        work=work,
        id=id,
        character=work.character,
        build=work.build,
        catalogue=work.catalogue,
        creation=choices,
        drafting=draft,
        guidance=guidance,
        concepts=concepts().values(),
        role=app.view(PastView).role,
        choices=[each for each in work.build.choices if topic_of(each, work.build) == step],
        groups=SKILLS_OF,
        ranks=[(rank, title(rank)) for rank in RANKS],
        headings=HEADINGS,
        shop=shop,
    )
    rested = work.sheet.rested()
    return render(
        "pages/builder/page.html",
        app=app,
        work=work,
        step=step,
        body=body,
        compared=shop.view.compared if shop else (),
        headings=HEADINGS,
        flags=work.flags_by_step(),
        groups=SKILLS_OF,
        indicators={name: rested.indicator(name).value for name in INDICATORS},
    )


@dialog
def all_steps(app: App, id: str, step: str) -> Markup:
    work = Work(app, id, step)
    return render("pages/builder/all_steps.html", work=work, step=step, headings=HEADINGS, flags=work.flags_by_step())
