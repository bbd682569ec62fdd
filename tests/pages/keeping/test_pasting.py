"""A file or a link is found in whatever a chat or a mail puts around it."""

import random
from dataclasses import replace
from urllib.parse import quote

import pytest

from device import Device
from vulcania.core.refusal import Refusal
from vulcania_web.components.pregens import pregens
from vulcania_web.storage.files import read_file, write_file
from vulcania_web.storage.links import link_to

ADA = replace(pregens()["aziz-jabhar"], name="Ada", notes="“Hm,” {she} said.\n> See\xa0#/import/abc")
FILE = write_file(ADA)
LINK = link_to(FILE, "https://example.org/vulcania/")
SURROUNDINGS = [
    "[01/01/2027, 20:14] Ada: %s",
    "Here she is {at last}:\n%s",
    "%s\nSee you Friday! :-{",
    'She said "use this one:\n```json\n%s\n```\n-- \nSent from my phone [1]',
    "<%s>",
]


@pytest.mark.parametrize("around", SURROUNDINGS)
@pytest.mark.parametrize("text", [FILE, LINK], ids=["file", "link"])
def test_words_around_it_change_nothing(text, around):
    assert read_file(around % text).records == (ADA,)


@pytest.mark.parametrize(
    "text",
    [
        "On Friday, Ada wrote:\r\n> " + FILE.replace("\n", "\r\n> "),
        FILE.replace("\n  ", "\n\xa0\xa0"),
        f"https://filter.example/?url={quote(LINK, safe='')}&data=05",
    ],
    ids=["quoted", "hard spaces", "filtered"],
)
def test_what_mail_does_to_it_changes_nothing(text):
    assert read_file(text).records == (ADA,)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Look: {\n “format”: “vulcania”\n}", "curly"),
        (FILE[:-2] + ",\n}", "trailing comma"),
        (FILE.replace("she} said", "she}\nsaid"), "line is broken"),
        (FILE.replace('"Ada"', '"Ada"}'), "closes too early"),
        (f"{FILE}\nand\n{FILE}", "more than one file"),
        ("Here: " + FILE[:200], "cut off"),
    ],
    ids=range(6),
)
def test_real_damage_is_named(text, cause):
    with pytest.raises(Refusal, match=cause):
        read_file(text)


@pytest.mark.parametrize(("notes", "long"), [("", False), (random.Random(1).randbytes(2000).hex(), True)], ids=[0, 1])
def test_a_long_link_comes_with_a_word_for_files(notes, long):
    phone = Device(replace(ADA, notes=notes))
    [handed] = phone.send("components.sharing.offer.send", kind="character", id=ADA.id, how="link").commands(
        "hand-over"
    )
    assert (len(handed["text"]) > 2000) is long
    assert (
        "a file is safer" in phone.send("components.sharing.offer.sent", how="link", **handed["receipt"]).toast
    ) is long
