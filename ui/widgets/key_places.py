"""Where on the keyboard a key lies, named by what a US keyboard has there."""

from functools import cache

from PySide6.QtGui import QGuiApplication, QKeyEvent

# Windows' scan code of each row's first key. X11 and Wayland number the same keys 8 higher.
_ROWS = {2: "1234567890-=", 16: "QWERTYUIOP[]", 30: "ASDFGHJKL;'", 44: "ZXCVBNM,./"}
_PC = {first + place: key for first, row in _ROWS.items() for place, key in enumerate(row)}
_XKB = {code + 8: key for code, key in _PC.items()}
# In the order of macOS's virtual key codes. A space is a key that no layout moves, or that we never use.
_MAC = {
    code: key for code, key in enumerate("ASDFHGZXCV BQWERYT123465=97-80]OU[IP LJ'K; ,/NM.") if key != " "
}


@cache
def platform() -> str:
    return QGuiApplication.platformName()


def place_of(event: QKeyEvent) -> str:
    """Empty outside the four rows of letters and digits, and for a press that no keyboard made."""
    if platform() == "cocoa":
        # A's code is 0, which is also what an event without a code holds.
        real = event.nativeVirtualKey() or event.nativeModifiers() or event.spontaneous()
        return _MAC.get(event.nativeVirtualKey(), "") if real else ""
    return (_PC if platform() == "windows" else _XKB).get(event.nativeScanCode(), "")
