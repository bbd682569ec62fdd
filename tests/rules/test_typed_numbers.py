"""Numbers and names as people type them."""

import pytest

from vulcania.core.names import fold
from vulcania.core.numbers import is_unfinished, read_number

SPELLINGS = {
    (False, 1250, 0): ("1250", "1,250", "1.250", "1 250", "1\u202f250", "1'250", " $1,250 ", "1250$", "+1,250.00"),
    (False, 125000, 50): ("1,25,000.5", "125.000,50"),
    (False, 40, 0): ("40%", "40 %", "\u0664\u0660", "\uff14\uff10", "040"),
    (True, 30, 0): ("-30", "\u221230", "\u2013 30", "-$30", "$-30"),
}


@pytest.mark.parametrize(("number", "typed"), [(key, each) for key, texts in SPELLINGS.items() for each in texts])
def test_a_number_is_read_however_it_is_written(number, typed):
    assert read_number(typed) == number


@pytest.mark.parametrize("typed", ["", "$", "-", "--3", "1e3", "12,34,5", "1,250,00", "3 4", "ten", "9" * 5000])
def test_what_is_no_number_is_not_guessed_at(typed):
    assert read_number(typed) is None


def test_a_number_on_its_way_is_told_from_a_mistake():
    assert all(map(is_unfinished, ("", "-", "$", "1,", "1,2", "1,25", "1,250,")))
    assert not any(map(is_unfinished, ("x", "1,2x", "700", "1,2500")))


def test_names_sort_and_match_without_their_marks():
    names = ["Zed", "Łukasz", "Élodie", "Øyvind", "adam", "Mia"]
    assert sorted(names, key=fold) == ["adam", "Élodie", "Łukasz", "Mia", "Øyvind", "Zed"]
    assert fold("Łukasz") == "lukasz"
