"""What is left of a picture when a phone gets it."""

from PySide6.QtCore import QBuffer
from PySide6.QtGui import QColor, QImage

from gm_assistant.services.seats.pictures import Picture
from ui.web.pictures import encoded


def png(width, height, colour, comment=""):
    image, buffer = QImage(width, height, QImage.Format.Format_ARGB32), QBuffer()
    image.fill(QColor(colour))
    image.setText("Description", comment)
    opaque = QColor(colour).alpha() == 255
    (image.convertToFormat(QImage.Format.Format_RGB32) if opaque else image).save(buffer, "PNG")
    return bytes(buffer.data().data())


def test_a_map_is_scaled_down_and_black_where_it_is_covered():
    kind, sent = encoded(Picture("a", png(3000, 1500, "red"), 600, (0, 0, 20, 10), ((0, 0, 5, 10),)))
    image = QImage.fromData(sent)
    assert (kind, image.width(), image.height()) == ("image/jpeg", 600, 300)
    assert image.pixelColor(140, 150).red() > 240
    assert {image.pixel(x, y) & 0xFFFFFF for x in range(176, 600) for y in (0, 150, 299)} == {0}


def test_what_the_file_says_besides_its_pixels_is_dropped():
    for colour in ("red", "#80ff0000"):
        data = png(8, 8, colour, "the traitor")
        kind, sent = encoded(Picture(colour, data, 100))
        assert b"traitor" in data and b"traitor" not in sent
        image = QImage.fromData(sent, kind.removeprefix("image/"))
        assert image.pixelColor(4, 4).alpha() == QColor(colour).alpha()


def test_a_damaged_picture_is_not_passed_on():
    _, sent = encoded(Picture("b", b"<svg onload='secret'/>", 100, (0, 0, 1, 1)))
    assert b"secret" not in sent and QImage.fromData(sent).width() == 1
