"""From bytes or text to a JSON value, within limits that keep a refusal quick and small."""

import json
import math
import re
from collections import Counter
from itertools import accumulate, islice
from typing import Any, NoReturn

from vulcania.core.refusal import Refusal

LARGEST_FILE = 20_000_000
"""Not counting its pictures."""
LARGEST_WITH_PICTURES = 400_000_000
DEEPEST = 32
"""The levels in one record. The list of a backup or of enclosed records adds two."""
MOST_VALUES = 1_000_000

_NO_BRACKET = re.compile(rb'(?:"[^"]*+"?|,)++')
_PICTURE = re.compile(rb'"data:image/[a-z]+;base64,[^"]*+"')
_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")
_TOO_DEEP = f"This is nested more than {DEEPEST} levels deep, the most that the app reads."
_OPENING = re.compile(r"""\{[\s>]*+(?:["'“”„«\u2018]|\w++:)""")
_A_LIST = re.compile(r'\[\s*+[\[{"]')
_MARGIN = re.compile(r"\n[> \xa0]++")
_NO_MARK = bytes(code for code in range(256) if code not in b'",[]{}')
_PIECE = 1_000_000
_STEPS = dict(zip(b"[{]}", (1, 1, -1, -1), strict=True))


def require_size(size: int) -> None:
    if size > LARGEST_FILE:
        raise Refusal("This is larger than 20 MB, or 400 MB with its pictures, the most that the app reads.")


def is_within_limits(text: str) -> bool:
    """Whether a file of this text is small enough to be read."""
    return len(text.encode()) <= LARGEST_FILE and not _has_too_many_values(_marks_of(text))


def text_of(data: bytes | str) -> str:
    require_size(_size_without_pictures(data) if LARGEST_FILE < len(data) <= LARGEST_WITH_PICTURES else len(data))
    if isinstance(data, bytes):
        if data.startswith(b"%PDF"):
            raise Refusal("This is a PDF, and the app reads only the files that it exports.")
        try:
            data = data.decode(json.detect_encoding(data))
        except UnicodeDecodeError as error:
            if error.end == len(data):
                raise Refusal("This is cut off: its end is missing.") from error
            raise Refusal("This is not text saved as UTF-8 or UTF-16.") from error
    return _unwrapped(data.removeprefix("\ufeff").strip())


def _unwrapped(text: str) -> str:
    """Drop what a chat or a mail has put before a file, and before each of its lines."""
    if _A_LIST.match(text) or not (start := _OPENING.search(text)):
        return text
    text = text if text.startswith("{") else text[start.start() :]
    return _MARGIN.sub("\n", text) if "\n>" in text or "\xa0" in text else text


def parse(text: str) -> Any:
    if not text:
        raise Refusal("This is empty.")
    if text[0] not in "{[":
        raise Refusal("This is not one of the app’s files or links: a file starts with “{”.")
    still_open, deepest = _measure(text)
    try:
        decoder = json.JSONDecoder(object_pairs_hook=_fields, parse_float=_finite, parse_constant=_no_number)
        value, end = decoder.raw_decode(text)
    except json.JSONDecodeError as error:
        if still_open and (error.pos >= len(text) - 6 or error.msg.startswith("Unterminated")):
            raise Refusal("This is cut off: its end is missing.") from error
        place = f"line {error.lineno}, column {error.colno}"
        raise Refusal(f"This is not valid JSON at {place}{_cause(text, error.pos)}.") from error
    except ValueError as error:
        raise Refusal("This holds a number with thousands of digits.") from error
    if deepest > DEEPEST and _depth_of_records(value) > DEEPEST:
        raise Refusal(_TOO_DEEP)
    # Words may follow a file, but no more JSON may.
    if text[end:].lstrip().startswith((",", "}", "]")):
        raise Refusal(f"This is not valid JSON at line {text.count(chr(10), 0, end) + 1}: a bracket closes too early.")
    if _OPENING.search(text, end):
        raise Refusal("This holds more than one file. Import them one at a time.")
    # Half of an emoji cannot be written to a file or a link, so it becomes a question mark.
    return json.loads(dumps(value)) if _SURROGATE.search(text) else value


def dumps(value: object, indent: int | None = None) -> str:
    """JSON in which every script stays readable."""
    text = json.dumps(value, ensure_ascii=False, indent=indent, separators=None if indent else (",", ":"))
    return text.encode(errors="replace").decode()


def _size_without_pictures(data: bytes | str) -> int:
    pictures = _PICTURE.finditer(data if isinstance(data, bytes) else data.encode(errors="replace"))
    return len(data) - sum(each.end() - each.start() for each in islice(pictures, MOST_VALUES))


def _marks_of(text: str) -> bytearray:
    """Keep only the brackets, the commas and the quotes, until they are too many even if all are quotes."""
    marks = bytearray()
    for at in range(0, len(text), _PIECE):
        if len(marks) <= 8 * MOST_VALUES:
            marks += text[at : at + _PIECE].encode(errors="replace").translate(None, _NO_MARK)
    return marks


def _has_too_many_values(marks: bytearray) -> bool:
    return len(marks) - marks.count(b'"') * 3 // 4 > 2 * MOST_VALUES


def _depth_of_records(value: Any) -> int:
    """The levels in the deepest of a file's own fields and the records that it lists."""
    if not isinstance(value, dict):
        return _depth(value)
    return 1 + max(_depth(each) - 2 * (name in ("records", "enclosed")) for name, each in value.items())


def _depth(value: Any) -> int:
    if not isinstance(value, dict | list):
        return 0
    return 1 + max(map(_depth, value.values() if isinstance(value, dict) else value), default=0)


def _cause(text: str, at: int) -> str:
    """Name the damage at this place, if it is of a kind that typing or a chat does."""
    before, after = text[:at].rstrip()[-1:], text[at : at + 200]
    if after.startswith(tuple("“”„«»\u2018\u2019")):
        return ": its straight quotes have been turned into curly ones. Ask for it as a file or a link"
    if re.match(r",\s*[}\]]", after) or (before == "," and after.startswith(("}", "]"))):
        return ": a trailing comma has nothing after it. Take that comma out"
    if after.startswith(("\n", "\r")):
        return ": a line is broken inside quotes, as mail does to long lines. Ask for it as a file or a link"
    if after.startswith("'"):
        return ": it has single quotes where double ones belong"
    return ""


def _measure(text: str) -> tuple[bool, int]:
    """Refuse what is too large or deep to parse. Says whether a bracket is left open, and how deep they go."""
    unescaped = text.replace("\\\\", "").replace('\\"', "") if "\\" in text else text
    if _has_too_many_values(marks := _marks_of(unescaped)):
        raise Refusal("This holds more than a million values, the most that the app reads.")
    depth = deepest = 0
    for depth in accumulate(map(_STEPS.__getitem__, _NO_BRACKET.sub(b"", marks))):
        if depth > deepest and (deepest := depth) > DEEPEST + 2:
            raise Refusal(_TOO_DEEP)
    return depth > 0, deepest


def _fields(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        [(name, _)] = Counter(name for name, _ in pairs).most_common(1)
        raise Refusal(f"The field “{ascii(name)[1:-1][:60]}” is given twice.")
    return fields


def _finite(digits: str) -> float:
    """Read a number that has a point or an exponent. Some programs write 3 as 3.0, and upgrades need it whole."""
    if not math.isfinite(number := float(digits)):
        _no_number(digits)
    return int(number) if number.is_integer() and abs(number) < 2**53 else number


def _no_number(word: str) -> NoReturn:
    raise Refusal(f"This holds “{word[:20]}”, which is no number that the app can use.")
