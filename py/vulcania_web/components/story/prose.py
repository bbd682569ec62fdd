"""A Narrator's Markdown as HTML. Tags, links and images stay text, so a text can neither run nor fetch anything."""

from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Any

from markupsafe import Markup, escape
from mistune import BlockParser, HTMLRenderer, InlineParser, Markdown

from vulcania.activities.campaign.cues import Cue, Passage, Sort, bands, cues, misspelt_foes, passages
from vulcania.activities.campaign.names import Names
from vulcania.catalogue.pack import KINDS
from vulcania_web.components.story.index import MISSING
from vulcania_web.framework.routes import address
from vulcania_web.framework.templates import render, tap_on
from vulcania_web.framework.terms import linked

_BLOCKS = ("atx_heading", "thematic_break", "block_quote", "list", "blank_line")
_INLINE = ("escape", "codespan", "emphasis", "linebreak", "softbreak")
_TAPPED = "pages.narrator.adventures.tapped"
_CUE = Markup('<a class="term cue {}" href="{}" {}>{}</a>')


class _Renderer(HTMLRenderer):
    """With `names`, it makes cues of the text. `scene` is the key of the scene that the text is in."""

    names: Names | None = None
    sort: Sort = "text"
    scene = ""

    def heading(self, text: str, level: int, **attrs: Any) -> str:
        return f"<h3>{text}</h3>" if text else ""

    def text(self, text: str) -> str:
        if not self.names:
            return str(escape(text))
        parts, at = [], 0
        band_of = {cue.start: band for band in bands(text, self.names, self.sort) for cue in band}
        for cue in cues(text, self.names, self.sort in ("fight", "loot")):
            parts += [linked(text[at : cue.start]), _cue(text, cue, band_of.get(cue.start, ()), self.scene)]
            at = cue.end
        return "".join(map(str, (*parts, linked(text[at:]))))


@cache
def _markdown() -> tuple[Markdown, _Renderer]:
    block, inline, renderer = BlockParser([*_BLOCKS], [*_BLOCKS]), InlineParser(hard_wrap=True), _Renderer(escape=True)
    block.rules = [*_BLOCKS]
    inline.rules = [rule for rule in inline.rules if rule in _INLINE]
    return Markdown(renderer, block, inline), renderer


def _html(text: str, names: Names | None = None, sort: Sort = "text", scene: str = "") -> Markup:
    markdown, renderer = _markdown()
    renderer.names, renderer.sort, renderer.scene = names, sort, scene
    return Markup(str(markdown(text)))


def _foes(band: Iterable[Cue]) -> list[dict[str, Any]]:
    return [
        {
            "block": known.block,
            "count": cue.number or 1,
            "rank": cue.rank,
            "name": known.name * (known.kind == "person"),
        }
        for cue in band
        if (known := cue.known)
    ]


def _cue(line: str, cue: Cue, band: tuple[Cue, ...], scene: str) -> Markup:
    words, known, here = line[cue.start : cue.end], cue.known, address("narrator", "adventure")
    if cue.call:
        return _CUE.format("test", here, tap_on("pages.narrator.calls.begin", call=cue.call.written), words)
    if not known:
        return _CUE.format("sum", here, tap_on(f"{_TAPPED}.money", amount=cue.money), words)
    if known.kind == MISSING:
        return Markup('<span class="cue gone">{} <small>(missing)</small></span>').format(words)
    if known.kind == "adversaries" and band:
        return _CUE.format("foe", here, tap_on(f"{_TAPPED}.band", foes=_foes(band), scene=scene), words)
    if known.kind in KINDS:
        return _CUE.format("", here, tap_on("components.entries.entry.show", kind=known.kind, id=known.id), words)
    opens = tap_on(f"{_TAPPED}.show", kind=known.kind, id=known.id, name=known.name, scene=scene)
    return _CUE.format("who" * (known.kind == "person"), here, opens, words)


@lru_cache(maxsize=128)
def _passage(passage: Passage, names: Names, scene: str, fights: bool) -> Markup:
    sort, text = passage
    body, lines = _html(text, names, sort, scene), text.replace("*", "").splitlines()
    if sort == "fight":
        found = [tuple(cue for line in lines for band in bands(line, names, sort) for cue in band)]
    else:
        found = [band for line in lines for band in bands(line, names)] if fights and sort in ("text", "secret") else []
    if sort == "text" and not found:
        return body
    foes = [(band, _foes(band)) for band in found if band]
    named = [cue.known for line in lines for cue in cues(line, names, True) if cue.known] if sort == "fight" else []
    unarmed = [known.name for known in named if known.kind == "person" and not known.block]
    slips = [each for line in lines for each in misspelt_foes(line, names)] if sort == "fight" else []
    return render(
        "components/story/passage.html",
        slips=slips,
        named=named,
        unarmed=unarmed,
        sort=sort,
        body=body,
        fights=foes,
        scene=scene,
    )


def prose(text: str, names: Names, scene: str = "", fights: bool = True) -> Markup:
    """The Narrator's view of a text. With `fights`, each group of adversaries in it gets a Fight button."""
    return Markup("".join(_passage(each, names, scene, fights) for each in passages(text) if each.sort != "handout"))


@lru_cache(maxsize=64)
def plain_prose(text: str) -> Markup:
    """Markdown with nothing to tap, as players see a handout."""
    return _html(text)


def preload() -> None:
    plain_prose("# A\n\n> *b* **c**\n\n- d\n\n1. e")
