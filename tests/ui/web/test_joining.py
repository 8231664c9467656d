"""From the link to a seat, and what the GM can do with it."""

from tests.ui.web.client import until


def test_a_player_picks_a_place_and_the_gm_lets_them_in(table):
    table = table()
    place = table.players.places()[0]
    assert not table.phones.reached
    phone = table.phone("ru")
    assert '<html lang="ru">' in phone.get("?lang=ru").body.decode()
    assert table.phones.reached
    phone.connect()
    assert (phone.state, set(phone.parts)) == ("pick", {"door", "words"})
    assert table.seating.devices() == []

    assert phone.join(place.name).json["ok"]
    until(lambda: phone.state == "asked")
    (device,) = table.seating.devices()
    assert (device.label, device.place, device.admitted, device.online) == ("iPhone", place.key, False, True)
    assert set(phone.parts) == {"door", "words"}

    table.seating.admit(device.id)
    until(lambda: phone.state == "seated")
    assert phone.views[-1]["whole"]
    assert phone.parts["me"]["name"] == phone.parts["door"]["name"] == place.name
    assert phone.parts["order"] == table.wire.parts(place.key, "ru")["order"]
    assert phone.tap(button="none")["ok"] is False
