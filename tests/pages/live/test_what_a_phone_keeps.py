"""A phone gives up the homebrew and the pictures that have left the table."""

from dataclasses import replace

from characters import ADOORN, possessions
from live_table import Room
from vulcania.catalogue.catalogue import BOOK
from vulcania.catalogue.pack import Entries, Pack

ROPE, CORD, TWINE = (replace(BOOK.items["rope"], id=id, name=id, page=None) for id in ("silk", "cord", "twine"))


def pack_of(*items):
    return Pack(id="p", name="P", entries=Entries(items=items))


def items_on(phone):
    return [each.id for pack in phone.app.store.all(Pack) for each in pack.entries.items]


def delete_pack(room):
    room.host.app.store.delete(room.host.app.store.need(Pack, "p"))
    room.host.send("framework.shell.dismiss")


def test_an_entry_that_the_narrator_deletes_leaves_the_phone_and_its_own_stay():
    room = Room(pack_of(ROPE, CORD))
    phone = room.seat(ADOORN, has=[pack_of(TWINE)])
    room.host.change(pack_of(ROPE))
    assert items_on(phone) == ["twine", "silk"]
    delete_pack(room)
    assert items_on(phone) == ["twine"]


def test_a_pack_deleted_while_the_phone_was_away_goes_and_a_character_keeps_what_they_own():
    room = Room(pack_of(ROPE))
    phone = room.seat(ADOORN)
    phone.change(replace(phone.character(ADOORN), equipment=possessions({"silk": "carried"})))
    room.cut(phone)
    delete_pack(room)
    room.connect(phone := room.reload(phone))
    assert phone.app.store.all(Pack) == []
    assert [entry.name for _, entry in phone.app.sheet("adoorn").owned] == ["silk"]


def test_another_table_takes_away_nothing():
    room = Room(pack_of(ROPE))
    phone = room.seat(ADOORN)
    room.cut(phone)
    phone.report("live.wire.opened", peer="other")
    phone.report("live.wire.received", peer="other", text='{"kind":"view","number":1,"whole":true}')
    assert (phone.app.live.part, items_on(phone)) == ("seated", ["silk"])


def test_a_picture_that_comes_back_into_view_is_asked_for_again():
    room = Room()
    screen, _ = room.seat(), room.seat(ADOORN)
    room.host.pictures |= dict.fromkeys(("one", "two"), "data:image/png;base64,AAAA")
    for id in ("one", "two", "one"):
        screen.pictures.clear()  # as the browser drops a map's earlier cuts
        room.host.change(replace(room.host.character(ADOORN), portrait=id))
        assert [*screen.pictures] == [id]
