"""The drawn map, apart from any engine."""

import re

from bs4 import BeautifulSoup
from hypothesis import given, settings
from hypothesis import strategies as st

from vulcania.battlefield.field import blank
from vulcania_web.components.map.drawing import Drawing, Token, draw
from vulcania_web.components.map.lettering import letters
from vulcania_web.components.map.outline import outline


def filled(path, size):
    """The squares inside an SVG path of M, H and V, by counting the upright edges to their left."""
    uprights, x, y = [], 0, 0
    for command, numbers in re.findall(r"([MHV])([\d ]+)", path):
        if command == "M":
            x, y = map(int, numbers.split())
        elif command == "H":
            x = int(numbers)
        else:
            uprights.append((x, *sorted((y, int(numbers)))))
            y = int(numbers)
    squares = ((x, y) for x in range(size) for y in range(size))
    return {(x, y) for x, y in squares if sum(at <= x and top <= y < end for at, top, end in uprights) % 2}


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.frozensets(st.tuples(st.integers(0, 5), st.integers(0, 5))))
def test_an_outline_encloses_exactly_its_squares(squares):
    assert filled(outline(squares), 6) == squares


def test_a_large_map_has_no_more_elements_than_a_small_one():
    def elements(side):
        squares = [(x, y) for x in range(side) for y in range(side)]
        field = blank(side, side).painted(squares[::3], "wall").painted(squares[1::7], "cover-2")
        return len(BeautifulSoup(draw(Drawing(field=field, tokens=[], reach=frozenset(squares[::2]))), "html.parser")())

    assert elements(6) == elements(60)


def test_a_token_says_in_words_all_that_it_shows():
    token = Token("x", '<i>"Brute" 12', (2, 3), True, "2", ("Prone", "<Burning>"), "2 of 3 Wounds", active=True)
    drawn = BeautifulSoup(draw(Drawing(field=blank(), tokens=[token])), "html.parser").select_one(".token")
    assert drawn.title.text == '<i>"Brute" 12, enemy, 2 of 3 Wounds, Prone, <Burning>, acting now, at C4'
    assert [text.text for text in drawn("text")] == ["I12", "2", "Prone…"]
    assert [letters((("id", name),))["id"] for name in ("Xyiu Hunda", "chana", "!!")] == ["XH", "Ch", "?"]
