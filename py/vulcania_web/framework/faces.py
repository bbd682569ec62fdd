"""A cameo for anyone who has no portrait: a profile cut from parts that their name and Islenation choose.

The parts are assets/icons/own/face-*.svg. The same name gives the same face on every device.
"""

from functools import lru_cache
from zlib import crc32

from markupsafe import Markup

from vulcania.core.names import fold
from vulcania_web.framework.engravings import engraving, nation

HATS = {
    "abrabazem": ("hood", "gas-mask", "goggles", ""),
    "balastoc": ("turban", "hood", "turban", ""),
    "itteghasp": ("top-hat", "plumed-hat", "bowler", ""),
    "ketniv": ("goggles", "cap", "goggles", ""),
    "mostucaal": ("stetson", "bowler", "stetson", "top-hat"),
    "nuugard": ("fur-hat", "", "fur-hat", "hood"),
}
ANY_HAT = ("top-hat", "bowler", "cap", "goggles", "hood", "")
HAIR = ("crop", "bun", "braid", "locks")
COLLARS = ("cravat", "scarf", "collar")
WHISKERS = ("beard", "moustache", "")
MEN = ("m", "male", "man", "he", "he-him")
"""Only one whose gender is written so may have whiskers."""
COVERS_HAIR = ("hood", "turban", "goggles")


def parts(name: str, origin: str = "", gender: str = "") -> tuple[str, ...]:
    """The drawings that make up a face, from the bottom one up."""
    lot = crc32(fold(name).encode())
    man = fold(gender) in MEN
    hats = HATS.get(origin, ANY_HAT)
    hat = hats[lot % len(hats)]
    hair = "" if hat in COVERS_HAIR else "crop" if man else HAIR[(lot >> 8) % len(HAIR)]
    if hair == "crop" and hat not in ("", "gas-mask"):
        hair = ""
    whiskers = WHISKERS[(lot >> 16) % len(WHISKERS)] if man and hat != "gas-mask" else ""
    collar = COLLARS[(lot >> 24) % len(COLLARS)]
    return tuple(f"face-{part}" for part in ("head", collar, hair, whiskers, hat) if part)


def cameo(who: object) -> Markup:
    """The `<use>` elements of someone's face, which fill the `<svg>` that they are put in."""
    return _cameo(*(getattr(who, field, "") for field in ("name", "origin", "gender")))


@lru_cache(maxsize=256)
def _cameo(name: str, origin: str, gender: str) -> Markup:
    return Markup("".join(f'<use href="#i-{part}"/>' for part in parts(name, origin, gender)))


def face(who: object) -> Markup:
    """A character's or a person's medallion: their portrait, or their cameo where this device has none."""
    portrait = getattr(who, "portrait", "")
    picture = Markup(' data-widget="portrait" data-portrait="{}"').format(portrait) if portrait else ""
    colours = nation(getattr(who, "origin", ""))
    return Markup(f'<span class="medallion" aria-hidden="true" {colours}{picture}><svg>{cameo(who)}</svg></span>')


def medallion(entry: object) -> Markup:
    """The engraving of something that has no face, in the same frame."""
    return Markup(f'<span class="medallion" aria-hidden="true">{engraving(entry)}</span>')
