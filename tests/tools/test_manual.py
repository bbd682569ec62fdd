"""The manual's links lead somewhere, and its Art does what it says."""

import json
import re
from dataclasses import replace
from pathlib import Path

import pytest

from characters import ADOORN
from vulcania.catalogue.catalogue import BOOK, Catalogue
from vulcania.catalogue.pack import Entries
from vulcania.character.sheet import Sheet
from vulcania.core.stored import read

ROOT = Path(__file__).parents[2]
PAGES = [*ROOT.glob("*.md"), *sorted(ROOT.glob("docs/*.md"))]


def links(page):
    """The file and the anchor of each relative link."""
    targets = re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8"))
    return [((page.parent / path).resolve() if path else page, anchor) for path, anchor in targets]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_relative_link_resolves(page):
    assert [file for file, _ in links(page) if not file.exists()] == []
    assert [(file.name, anchor) for file, anchor in links(page) if anchor and anchor not in anchors(file)] == []


def test_the_readme_links_to_every_page():
    assert set(ROOT.glob("docs/*.md")) <= {file for file, _ in links(ROOT / "README.md")}


def test_the_stilt_walker_moves_one_further():
    art = json.loads(re.search(r"```json\n(.*?)```", (ROOT / "docs/architecture.md").read_text("utf-8"), re.DOTALL)[1])
    walker = Sheet(replace(ADOORN, arts=(*ADOORN.arts, art["id"])), Catalogue([read({"arts": [art]}, Entries)]))
    assert walker.indicator("movement").value == Sheet(ADOORN, BOOK).indicator("movement").value + 1
